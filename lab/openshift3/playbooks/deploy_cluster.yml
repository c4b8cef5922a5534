---
- name: Start the cluster's parts on every host
  hosts: "{{ only | default('OSEv3') }}"
  gather_facts: false
  tasks:
    - name: Refuse to install over a cluster, or fail as a test wishes
      ansible.builtin.assert:
        that:
          - only is defined or '/srv/shiftyard/done/machines' is not exists
          - "'/opt/lab/faults/playbook-fails' is not exists"
        fail_msg: Service Catalog install failed.
        quiet: true

    - name: Join, and reach every port that this host needs
      join_host:
        part:
          name: "{{ inventory_hostname }}"
          groups: "{{ group_names | map('replace', 'new_', '') | list }}"
          nodeGroup: "{{ openshift_node_group_name | default('') }}"
          masters: "{{ groups.masters }}"
          etcd: "{{ groups.etcd }}"
          nodes: "{{ groups.nodes }}"
          api: "{{ openshift_master_cluster_hostname }}"
          publicApi: "{{ openshift_master_cluster_public_hostname }}"
          appsDomain: "{{ openshift_master_default_subdomain }}"
          serviceCidr: "{{ openshift_portal_net }}"
          nfs: "{{ openshift_hosted_registry_storage_host | default('') }}"
          nfsPath: "{{ openshift_hosted_registry_storage_nfs_directory | default }}/{{ openshift_hosted_registry_storage_volume_name | default }}"

    - name: Set up the approver, if the inventory asks for it
      import_role: # noqa: fqcn
        name: openshift_bootstrap_autoapprover
      when: inventory_hostname == groups.masters[0] and openshift_master_bootstrap_auto_approve | default(false) | bool
