---
- name: Serve only the nodes that are there now
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - { role: firewall, when: "'firewall' in servers" }
    - { role: haproxy, when: "'balancer' in servers" }
