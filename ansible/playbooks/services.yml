---
- name: Run the servers that the nodes need
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - firewall
    - ignition_server
    - { role: haproxy, when: services.balancer }
    - { role: dns, when: services.dns }
    - { role: dhcp, when: services.dhcp }
