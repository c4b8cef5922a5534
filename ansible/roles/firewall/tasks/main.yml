---
- name: Open the bastion's ports in firewalld, if it must run or does already
  ansible.builtin.include_tasks: firewalld.yml
  when: "'firewall' in servers or '/run/systemd/units/invocation:firewalld.service' is link"
