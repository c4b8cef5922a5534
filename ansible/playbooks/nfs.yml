---
- name: Mount and export the data volume
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - volume
    - nfs
