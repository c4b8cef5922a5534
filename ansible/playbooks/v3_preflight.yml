---
# Ansible 2.9 runs this, and the machines have Python 2.
- name: Check each new machine from the inside
  hosts: OSEv3
  gather_facts: false
  roles:
    - v3_trust
    - v3_preflight
