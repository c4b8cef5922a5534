---
- name: Read what an earlier guest was made from
  ansible.builtin.slurp:
    src: "{{ guest_record }}"
  register: guest_read
  when: guest_record is exists

- name: Refuse to erase it unasked
  ansible.builtin.fail:
    msg: >-
      The guest was made with reinstall {{ guest_made.reinstall }} from {{ guest_made.facts | to_json }}. Put that back,
      or erase the guest and install anew with: pulumi config set reinstall {{ guest_made.reinstall + 1 }}
  when: guest_made is mapping and guest_wanted.reinstall <= guest_made.reinstall and guest_wanted != guest_made

- name: Make a new guest
  when: guest_made is not mapping or guest_wanted.reinstall > guest_made.reinstall
  block:
    - name: Make its Ignition file
      ansible.builtin.include_tasks: ignition.yml
    - name: Make its ISO
      ansible.builtin.include_tasks: iso.yml
    - name: Put it in the earlier one's place
      ansible.builtin.include_tasks: replace.yml

- name: Define the guest, for now and for every boot
  ansible.builtin.command:
    argv: "{{ item }}"
  loop:
    - [virsh, define, --validate, --file, "{{ step_dir }}/files/domain.xml"]
    - [virsh, autostart, --domain, "{{ guest_name }}"]
  changed_when: true

- name: List the guests that run
  ansible.builtin.command: virsh list --name
  register: guest_running
  changed_when: false

- name: Start it
  ansible.builtin.command:
    argv: [virsh, start, --domain, "{{ guest_name }}"]
  when: guest_name not in guest_running.stdout_lines
  changed_when: true
