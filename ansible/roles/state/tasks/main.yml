---
- name: Make the folder for done-markers
  ansible.builtin.file:
    path: "{{ paths.done }}"
    state: directory
    mode: "0700"
