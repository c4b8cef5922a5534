---
- name: Run libvirt and the guest's network
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - libvirt
