---
- name: Make the folder for Ignition files
  ansible.builtin.file:
    path: "{{ paths.ignition }}"
    state: directory
    group: www-data
    mode: "0750"

- name: Make the folders for the server's settings
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop: [/etc/nginx, /etc/systemd/system/nginx.service.d]

# Before the package, whose own settings would take port 80 from the load balancer.
- name: Configure the Ignition server
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/nginx.conf"
    dest: /etc/nginx/nginx.conf
    mode: "0644"

# A node retries a closed port for ever, but gives up on "not found".
- name: Start it only once the files are there
  ansible.builtin.copy:
    dest: /etc/systemd/system/nginx.service.d/shiftyard.conf
    content: |
      [Unit]
      RequiresMountsFor={{ paths.ignition }}
    mode: "0644"

- name: Install nginx
  ansible.builtin.apt:
    name: nginx
    install_recommends: false

- name: Serve Ignition files
  ansible.builtin.systemd:
    name: nginx
    state: reloaded
    enabled: true
    daemon_reload: true
