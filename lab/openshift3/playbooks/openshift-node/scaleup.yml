---
- name: Check the groups
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Demand what the real playbook demands
      ansible.builtin.assert:
        that:
          - groups.new_nodes | length > 0 and groups.new_nodes | intersect(groups.nodes) == []
          - groups.new_masters is not defined

- name: Prepare the new hosts
  import_playbook: ../prerequisites.yml # noqa: fqcn
  vars: { only: new_nodes }

- name: Add them
  import_playbook: ../deploy_cluster.yml # noqa: fqcn
  vars: { only: new_nodes }
