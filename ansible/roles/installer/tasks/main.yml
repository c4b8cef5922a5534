---
# A developer's image may be gone by the time that a new pull secret runs this again.
- name: Choose the installer, unless that is done
  ansible.builtin.include_tasks: choose.yml
  when: installer_record is not exists or lookup('file', installer_record) | from_json != installer_wanted
