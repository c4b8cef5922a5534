---
- name: Refuse to start over once bootstrap has completed
  ansible.builtin.fail:
    msg: >-
      Bootstrap has completed, so the cluster stays. Put back reinstall {{ ignition_made.reinstall }} and version
      {{ ignition_made.version }}. To start over, run pulumi destroy.
  when:
    - ignition_bootstrapped.stat.exists
    - ignition_wanted.reinstall != ignition_made.reinstall or ignition_wanted.version != ignition_made.version

- name: Refuse a lower reinstall
  ansible.builtin.fail:
    msg: reinstall is {{ ignition_wanted.reinstall }}, but the nodes were made with {{ ignition_made.reinstall }}. Put that back.
  when: ignition_wanted.reinstall < ignition_made.reinstall

- name: Refuse settings that the nodes would not get
  ansible.builtin.fail:
    msg: >-
      A setting of the install has changed since the Ignition files were made. Put it back, or ask for new files and
      nodes with: pulumi config set reinstall {{ ignition_made.reinstall + 1 }}
  when:
    - not ignition_bootstrapped.stat.exists
    - ignition_wanted.reinstall == ignition_made.reinstall
    - ignition_wanted.settings != ignition_made.settings
