---
- name: Refuse to lock Pulumi out
  caller_check:
    networks: "{{ firewall_admins }}"
  when: "'firewall' in servers"

- name: Write the zone
  ansible.builtin.copy:
    src: "{{ service_files }}/firewalld.xml"
    dest: /etc/firewalld/zones/shiftyard.xml
    mode: "0644"

- name: Make it the default
  ansible.builtin.lineinfile:
    path: /etc/firewalld/firewalld.conf
    regexp: ^DefaultZone=
    line: DefaultZone=shiftyard

- name: Run firewalld
  ansible.builtin.systemd:
    name: firewalld
    state: started
    enabled: true

# Unlike systemd's reload, it waits for the result, and fails if the zone is wrong.
- name: Enforce the zone
  ansible.builtin.command: firewall-cmd --reload
  changed_when: true
