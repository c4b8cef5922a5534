---
- name: Write the zones
  ansible.builtin.copy:
    src: "{{ service_files }}/zones"
    dest: "{{ dns_folder }}/"
    group: "{{ dns_group }}"
    mode: "0640"
    directory_mode: "0750"

- name: Configure BIND
  ansible.builtin.template:
    src: named.conf.j2
    dest: "{{ dns_settings }}"
    group: "{{ dns_group }}"
    mode: "0640"
    validate: named-checkconf -z %s

- name: Serve DNS
  ansible.builtin.systemd:
    name: named
    state: reloaded
    enabled: true
