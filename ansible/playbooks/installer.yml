---
- name: Choose the guest's installer
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - installer
