---
- name: Make and start the guest
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - guest
