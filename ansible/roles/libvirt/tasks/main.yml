---
- name: Write the rule that keeps the guest from the host's metadata
  ansible.builtin.template:
    src: metadata.service.j2
    dest: /etc/systemd/system/shiftyard-metadata.service
    mode: "0644"

- name: Enforce it, now and at boot
  ansible.builtin.systemd:
    name: shiftyard-metadata
    state: restarted
    enabled: true
    daemon_reload: true

# libvirt-guests shuts the guest down before the host goes off.
- name: Run libvirt
  ansible.builtin.systemd:
    name: "{{ item }}"
    state: started
    enabled: true
  loop: [virtlogd.socket, libvirtd, libvirt-guests]

- name: Define the network, for now and for every boot
  ansible.builtin.command:
    argv: "{{ item }}"
  loop:
    - [virsh, net-define, --validate, --file, "{{ step_dir }}/files/network.xml"]
    - [virsh, net-autostart, --network, "{{ libvirt_network }}"]
  changed_when: true

- name: List the networks that run
  ansible.builtin.command: virsh net-list --name
  register: libvirt_running
  changed_when: false

- name: Start it
  ansible.builtin.command:
    argv: [virsh, net-start, --network, "{{ libvirt_network }}"]
  when: libvirt_network not in libvirt_running.stdout_lines
  changed_when: true
