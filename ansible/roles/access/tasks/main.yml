---
- name: Replace the authorized keys
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/authorized_keys"
    dest: /home/{{ access_user }}/.ssh/authorized_keys
    owner: "{{ access_user }}"
    group: "{{ access_user }}"
    mode: "0600"
