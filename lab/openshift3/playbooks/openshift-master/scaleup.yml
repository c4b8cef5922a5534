---
- name: Check the groups
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Demand what the real playbook demands
      ansible.builtin.assert:
        that:
          - groups.new_masters | length > 0 and groups.new_masters | intersect(groups.masters) == []
          - groups.new_masters | difference(groups.new_nodes) == []

- name: Prepare the new hosts
  import_playbook: ../prerequisites.yml # noqa: fqcn
  vars: { only: new_masters }

- name: Add them
  import_playbook: ../deploy_cluster.yml # noqa: fqcn
  vars: { only: new_masters }
