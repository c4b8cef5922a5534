---
- name: Look for an earlier guest
  ansible.builtin.command: virsh list --name
  register: guest_earlier
  changed_when: false

# The record goes first and comes back last, so a run that is cut short in between starts over.
- name: Remove its record and its done-markers
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop: ["{{ paths.install }}", "{{ paths.done }}"]

- name: End the wait for it, and switch it off
  ansible.builtin.command:
    argv: "{{ item }}"
  loop:
    - [systemctl, stop, shiftyard-install-complete*.service]
    - [virsh, destroy, --domain, "{{ guest_name }}"]
  when: guest_name in guest_earlier.stdout_lines
  changed_when: true

- name: Record what the new one is made from
  ansible.builtin.copy:
    dest: "{{ guest_draft }}/{{ guest_record | basename }}"
    content: "{{ guest_wanted | to_json }}"
    mode: "0600"

- name: Give it a blank disk, its ISO and its folders
  ansible.builtin.command:
    argv: "{{ item }}"
  loop:
    - [rm, --force, "{{ guest_disk.path }}"]
    - [qemu-img, create, -f, qcow2, "{{ guest_disk.path }}", "{{ guest_disk.gb }}G"]
    - [mv, "{{ guest_draft }}/live.iso", "{{ guest_iso }}"]
    - [mkdir, --mode=0700, "{{ paths.done }}"]
    - [mv, --no-target-directory, "{{ guest_draft }}", "{{ paths.install }}"]
    - [sync, --file-system, "{{ paths.install }}"]
  changed_when: true
