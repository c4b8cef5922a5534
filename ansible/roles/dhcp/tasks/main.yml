---
- name: Configure dnsmasq
  ansible.builtin.copy:
    src: "{{ service_files }}/dnsmasq.conf"
    dest: /etc/dnsmasq.conf
    mode: "0644"
    validate: dnsmasq --test --conf-file=%s

# A reload does not read this file again.
- name: Serve DHCP
  ansible.builtin.systemd:
    name: dnsmasq
    state: restarted
    enabled: true
