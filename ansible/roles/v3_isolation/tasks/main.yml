---
- name: Write the rule's unit
  ansible.builtin.template:
    src: unit.j2
    dest: /etc/systemd/system/shiftyard-isolation.service
    mode: "0644"

- name: Enforce it
  ansible.builtin.systemd:
    name: shiftyard-isolation
    state: restarted
    enabled: true
    daemon_reload: true
