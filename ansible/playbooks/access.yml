---
- name: Set who may log in
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - access
