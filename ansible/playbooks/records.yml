---
- name: Point the cluster's names at the cloud's load balancer
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - dns
