---
# Variables of every playbook. Ansible runs on the host that it sets up, so a test of a path is a test of that host.
step_dir: "{{ playbook_dir | dirname }}"
redhat: "{{ '/etc/redhat-release' is exists }}"
selinux: "{{ '/sys/fs/selinux/enforce' is exists }}"
bootstrapped: "{{ (paths.done ~ '/bootstrap-complete') is exists }}"
# The servers' settings, with the bootstrap node in them for as long as it is needed.
service_files: "{{ step_dir }}/files/{{ 'bootstrapped' if bootstrapped else 'bootstrapping' }}"
