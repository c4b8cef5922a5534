---
# Every bastion has it installed. At the next boot it would take the load balancer's port.
- name: Keep the Ignition server off
  ansible.builtin.systemd:
    name: nginx
    enabled: false
