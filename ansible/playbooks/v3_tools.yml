---
- name: Install openshift-ansible, with an Ansible and a Python of its own
  hosts: localhost
  connection: local
  gather_facts: false
  roles:
    - v3_tools
