---
- name: Make and publish the Ignition files
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - ignition
