---
- name: Mount the volumes, and grow their file systems
  host_disks:
    disks: "{{ (machines | selectattr('name', 'eq', inventory_hostname) | first).disks }}"
    may_format: "{{ inventory_hostname not in joined }}"

- name: Prepare a machine that has not joined
  when: inventory_hostname not in joined
  block:
    - name: Give yum the proxy
      ansible.builtin.lineinfile:
        path: /etc/yum.conf
        regexp: ^proxy=
        insertafter: ^\[main\]
        line: proxy={{ lookup('file', step_files ~ '/proxy') }}
        mode: "0600"
      no_log: true
      when: lookup('file', step_files ~ '/proxy') | length > 0

    - name: Replace the repositories that are gone
      ansible.builtin.copy:
        src: "{{ item.from }}"
        dest: "{{ item.to }}"
        mode: "0644"
      loop:
        - from: "{{ step_files }}/CentOS-Base.repo"
          to: /etc/yum.repos.d/CentOS-Base.repo
        - from: "{{ lookup('env', 'ANSIBLE_CONFIG') | dirname }}/roles/openshift_repos/files/origin/gpg_keys/openshift-ansible-CentOS-SIG-PaaS"
          to: /etc/pki/rpm-gpg/RPM-GPG-KEY-CentOS-SIG-PaaS
      when: v3_hosts_origin

    - name: Check the release's packages, and put NetworkManager in charge
      host_ready:
        package: "{{ 'origin-node' if v3_hosts_origin else 'atomic-openshift-node' }}"
        version: "{{ v3_hosts_version }}"
        # The playbooks register a machine with Red Hat, and it has no repository until then.
        has_repositories: "{{ rhsub_user is not defined and rhsub_ak is not defined }}"

    # Only forwarded traffic passes this chain.
    - name: Keep pods from the machine's IAM role
      when: v3_hosts_has_role
      block:
        - name: Write the rule's unit
          ansible.builtin.copy:
            dest: /etc/systemd/system/shiftyard-metadata.service
            content: |
              [Unit]
              Description=Keep pods from the instance metadata
              After=iptables.service
              PartOf=iptables.service
              Before=docker.service
              [Service]
              Type=oneshot
              RemainAfterExit=yes
              ExecStart=-/usr/sbin/iptables -w -t raw -D PREROUTING -d 169.254.169.254 -j DROP
              ExecStart=/usr/sbin/iptables -w -t raw -I PREROUTING -d 169.254.169.254 -j DROP
              [Install]
              WantedBy=multi-user.target iptables.service
            mode: "0644"
        - name: Enforce it
          ansible.builtin.systemd:
            name: shiftyard-metadata
            state: started
            enabled: true
            daemon_reload: true
