---
- name: Stop serving its Ignition file
  ansible.builtin.file:
    path: "{{ paths.ignition }}/bootstrap.ign"
    state: absent

# Its host key was made at its first boot and cannot be known. It is sent nothing but this command.
# The exit code says little, since the node may be off already or drop the connection; the next task decides.
- name: Power it off
  ansible.builtin.command:
    argv:
      - ssh
      - -i{{ step_dir }}/files/key
      - -oBatchMode=yes
      - -oConnectTimeout=10
      - -oServerAliveInterval=5
      - -oStrictHostKeyChecking=no
      - -oUserKnownHostsFile=/dev/null
      - core@{{ retire_address }}
      - sudo systemctl poweroff --no-block
  register: retire_asked
  changed_when: retire_asked.rc == 0
  failed_when: "'Permission denied' in retire_asked.stderr"

- name: Wait until it is off
  ansible.builtin.wait_for:
    host: "{{ retire_address }}"
    port: 22
    state: stopped
    connect_timeout: 3
    timeout: 300
