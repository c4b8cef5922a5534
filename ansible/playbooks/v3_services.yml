---
- name: Run the servers that the machines of 3.11 need
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - firewall
    - v3_no_ignition
    - { role: haproxy, when: services.balancer }
    - { role: dns, when: services.dns }
