---
- name: Check what only shows from inside the network
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - preflight
