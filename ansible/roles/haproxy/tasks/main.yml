---
- name: Let HAProxy use the cluster's ports
  ansible.builtin.command: setsebool -P haproxy_connect_any on
  when: selinux
  changed_when: true

- name: Configure HAProxy
  ansible.builtin.copy:
    src: "{{ service_files }}/haproxy.cfg"
    dest: /etc/haproxy/haproxy.cfg
    mode: "0644"
    validate: haproxy -c -f %s

# A reload keeps open connections. It is not left to a handler, which a run that was cut short would lose.
- name: Balance the load
  ansible.builtin.systemd:
    name: haproxy
    state: reloaded
    enabled: true

# systemd calls a reload a success even if HAProxy then cannot start.
- name: Check that it listens
  ansible.builtin.wait_for:
    port: "{{ item }}"
    timeout: 20
  loop: "{{ haproxy_ports }}"
