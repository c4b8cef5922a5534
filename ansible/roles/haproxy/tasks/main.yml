---
- name: Install HAProxy
  ansible.builtin.apt:
    name: haproxy
    install_recommends: false

- name: See whether bootstrap has completed
  ansible.builtin.stat:
    path: "{{ paths.done }}/bootstrap-complete"
  register: haproxy_bootstrapped

- name: Leave out the retired bootstrap node
  ansible.builtin.lineinfile:
    path: "{{ step_dir }}/files/haproxy.cfg"
    regexp: "^ +server bootstrap "
    state: absent
  when: haproxy_bootstrapped.stat.exists

- name: Configure HAProxy
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/haproxy.cfg"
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
