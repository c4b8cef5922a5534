---
- name: Take the makers' build, since RHEL has no package
  ansible.builtin.include_tasks: download.yml
  when: redhat and registry_program is not exists

# Its package would run it on the same port, with no login.
- name: Keep Debian's own unit off
  ansible.builtin.systemd:
    name: docker-registry
    state: stopped
    masked: true
  when: not redhat

# The number is fixed, so that the volume's files are the account's on the next bastion too.
- name: Make the server's account
  ansible.builtin.user:
    name: "{{ registry_user }}"
    uid: 5000
    create_home: false
    shell: /usr/sbin/nologin

- name: Make its folders
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    owner: "{{ registry_user }}"
    mode: "0700"
  loop: ["{{ registry_settings }}", "{{ registry_volume }}/registry"]

- name: Give it its settings, its logins and its certificate
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/{{ item }}"
    dest: "{{ registry_settings }}/{{ item }}"
    owner: "{{ registry_user }}"
    mode: "0400"
  loop: [pull.yml, pull.htpasswd, push.yml, push.htpasswd, server.crt, server.key]

- name: Add its authority to the bastion's
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/authority.crt"
    dest: "{{ registry_authorities }}/bastion-registry.crt"
    mode: "0644"

- name: Trust it
  ansible.builtin.command: "{{ 'update-ca-trust' if redhat else 'update-ca-certificates' }}"
  changed_when: true

# The unit shiftyard-registry is this step itself.
- name: Describe the servers
  ansible.builtin.copy:
    dest: /etc/systemd/system/{{ item.value }}.service
    content: |
      [Unit]
      Description=shiftyard's mirror registry, to {{ item.key }}
      RequiresMountsFor={{ registry_volume }}
      [Service]
      User={{ registry_user }}
      Environment=OTEL_TRACES_EXPORTER=none
      ExecStart={{ registry_program }} serve {{ registry_settings }}/{{ item.key }}.yml
      Restart=always
      [Install]
      WantedBy=multi-user.target
    mode: "0644"
  loop: "{{ registry_units | dict2items }}"

- name: Serve images
  ansible.builtin.systemd:
    name: "{{ item }}"
    state: restarted
    enabled: true
    daemon_reload: true
  loop: "{{ registry_units.values() | list }}"

- name: Remove the settings under which the cluster's login could push
  ansible.builtin.file:
    path: "{{ registry_settings }}/{{ item }}"
    state: absent
  loop: [config.yml, htpasswd]

- name: Check that they listen
  ansible.builtin.wait_for:
    port: "{{ item }}"
    timeout: 30
  loop: "{{ registry_ports }}"
