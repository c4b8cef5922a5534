---
# These playbooks stand in for openshift-ansible's. `only` is set by those that scale up.
- name: Check and prepare every host
  hosts: "{{ only | default('OSEv3') }}"
  gather_facts: false
  tasks:
    - name: Demand the Ansible of requirements.txt, and one release throughout
      ansible.builtin.assert:
        that:
          - ansible_version.full == '2.9.13'
          - openshift_release in openshift_pkg_version and openshift_release in openshift_image_tag
          - openshift_deployment_type in ['origin', 'openshift-enterprise']
          - openshift_cloudprovider_kind is not defined or openshift_clusterid is defined
          - groups.masters | length > 0 and groups.masters | difference(groups.nodes) == []
        quiet: true

    - name: Check the host's name, groups, disks and packages
      prepare_host:
        name: "{{ inventory_hostname }}"
        groups: "{{ group_names }}"
        node_group: "{{ openshift_node_group_name | default('') }}"
        package: origin-node{{ openshift_pkg_version }}
        on_aws: "{{ openshift_cloudprovider_kind is defined }}"
        epel: "{{ openshift_epel_rpm_url }}"
        proxy: "{{ openshift_https_proxy | default('') }}"

    # The loop prints each password, as the real playbooks' loops do.
    - name: Write the logins, for a test to read
      ansible.builtin.copy:
        dest: /etc/origin/received.json
        content: "{{ item | to_json }}"
        mode: "0600"
      loop:
        - registry: "{{ oreg_auth_password | default('') }}"
          providers: "{{ openshift_master_identity_providers }}"
          users: "{{ openshift_master_htpasswd_users }}"
          variable: "{{ openshift_management_password | default('') }}"
          noProxy: "{{ openshift_no_proxy | default('') }}"
