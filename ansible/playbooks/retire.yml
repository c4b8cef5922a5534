---
- name: Take the bootstrap node out of the servers' settings, and retire it
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - { role: haproxy, when: services.balancer }
    - { role: dns, when: services.dns }
    - { role: dhcp, when: services.dhcp }
    - retire
