---
- name: Take the bootstrap node out of the servers' settings, and retire it
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - { role: haproxy, when: "'balancer' in servers" }
    - { role: dns, when: "'dns' in servers" }
    - { role: dhcp, when: "'dhcp' in servers" }
    - retire
