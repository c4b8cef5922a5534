---
- name: Run the servers that the nodes need
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - { role: fips, when: fips }
    - firewall
    - ignition_server
    - { role: haproxy, when: "'balancer' in servers" }
    - { role: dns, when: "'dns' in servers" }
    - { role: dhcp, when: "'dhcp' in servers" }
    - { role: chrony, when: "'chrony' in servers" }
    - { role: squid, when: "'squid' in servers" }
    - { role: keepalived, when: "'keepalived' in servers" }
