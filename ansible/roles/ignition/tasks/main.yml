---
- name: Look for earlier Ignition files
  ansible.builtin.stat:
    path: "{{ ignition_record }}"
  register: ignition_earlier

- name: Read what they were made from
  ansible.builtin.slurp:
    src: "{{ ignition_record }}"
  register: ignition_read
  when: ignition_earlier.stat.exists

# It could otherwise declare the old attempt complete while the new one is being made.
- name: End the wait for the earlier attempt # noqa: command-instead-of-module
  ansible.builtin.command: systemctl stop shiftyard-bootstrap-complete.service
  register: ignition_stopped
  when: ignition_earlier.stat.exists and ignition_wanted.reinstall > ignition_made.reinstall
  changed_when: ignition_stopped.rc == 0
  failed_when: ignition_stopped.rc not in [0, 5]

- name: See whether bootstrap has completed
  ansible.builtin.stat:
    path: "{{ paths.done }}/bootstrap-complete"
  register: ignition_bootstrapped

- name: Refuse what the earlier files rule out
  ansible.builtin.include_tasks: refuse.yml
  when: ignition_earlier.stat.exists

- name: Make the files, once for each attempt
  ansible.builtin.include_tasks: make.yml
  when: not ignition_earlier.stat.exists or ignition_wanted.reinstall > ignition_made.reinstall

- name: Publish them
  ansible.builtin.copy:
    src: "{{ paths.install }}/{{ item }}.ign"
    dest: "{{ paths.ignition }}/{{ item }}.ign"
    remote_src: true
    mode: "0644"
  loop: "{{ ['master', 'worker'] + ([] if ignition_bootstrapped.stat.exists else ['bootstrap']) }}"

- name: Compute the checksum of bootstrap.ign
  ansible.builtin.stat:
    path: "{{ paths.install }}/bootstrap.ign"
    checksum_algorithm: sha512
  register: ignition_bootstrap

- name: Report it
  ansible.builtin.copy:
    dest: "{{ step_dir }}/result"
    content: "{{ ignition_bootstrap.stat.checksum }}"
    mode: "0600"
