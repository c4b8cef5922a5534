---
- name: Set the Ignition server up
  ansible.builtin.include_tasks: serve.yml
  when: "'ignition' in servers"

# Every bastion has it installed. At the next boot it would take the load balancer's port.
- name: Keep the Ignition server off
  ansible.builtin.systemd:
    name: nginx
    enabled: false
  when: "'ignition' not in servers"
