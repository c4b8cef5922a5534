---
- name: Make the groups that later plays use
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Choose the first master
      add_host: # noqa: fqcn
        name: "{{ groups.masters[0] }}"
        groups: oo_first_master
