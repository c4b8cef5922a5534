---
- name: Make the server's account
  ansible.builtin.user:
    name: "{{ ignition_server_user }}"
    system: true
    create_home: false
    shell: /usr/sbin/nologin

- name: Make the folders for Ignition files and for the server's settings
  ansible.builtin.file:
    path: "{{ item.path }}"
    state: directory
    group: "{{ item.group }}"
    mode: "{{ item.mode }}"
  loop:
    - { path: "{{ paths.ignition }}", group: "{{ ignition_server_user }}", mode: "0750" }
    - { path: /etc/systemd/system/nginx.service.d, group: root, mode: "0755" }

- name: Let a web server read the files under SELinux
  ansible.builtin.command:
    argv: "{{ item }}"
  loop:
    - [semanage, fcontext, --add, --type, httpd_sys_content_t, "{{ paths.ignition }}(/.*)?"]
    - [restorecon, -R, "{{ paths.ignition }}"]
  when: selinux
  register: ignition_server_labelled
  changed_when: ignition_server_labelled.rc == 0
  failed_when: ignition_server_labelled.rc != 0 and 'already defined' not in ignition_server_labelled.stderr

- name: Configure the Ignition server
  ansible.builtin.copy:
    src: "{{ service_files }}/nginx.conf"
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

- name: Serve Ignition files
  ansible.builtin.systemd:
    name: nginx
    state: reloaded
    enabled: true
    daemon_reload: true
