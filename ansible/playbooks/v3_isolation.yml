---
# Ansible 2.9 runs this, and the machines have Python 2.
- name: Keep pods from the bastion's private ports
  hosts: OSEv3
  gather_facts: false
  roles:
    - v3_isolation
