---
- name: Mount the state volume
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - volume
    - state
