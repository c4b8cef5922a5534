---
- name: Retire the bootstrap node
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - retire
