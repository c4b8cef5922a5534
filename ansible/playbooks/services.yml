---
- name: Serve Ignition files and balance the load
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - ignition_server
    - haproxy
