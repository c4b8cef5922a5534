---
- name: Check the groups
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Demand what the real playbook demands
      ansible.builtin.assert:
        that:
          - groups.new_etcd | length > 0 and groups.new_etcd | intersect(groups.etcd) == []
          - groups.new_masters is not defined and groups.new_nodes is not defined

- name: Prepare the new hosts
  import_playbook: ../prerequisites.yml # noqa: fqcn
  vars: { only: new_etcd }

- name: Add them
  import_playbook: ../deploy_cluster.yml # noqa: fqcn
  vars: { only: new_etcd }
