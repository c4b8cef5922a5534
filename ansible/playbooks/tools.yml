---
- name: Install the release's tools
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - tools
