---
# The stack's key is the owner, because a destroy that spares this volume does not spare that.
- name: See that the volume has this cluster's files, and no other's
  state_contents:
    root: "{{ paths.state }}"
    owner: "{{ state_owner }}"
    installed: "{{ state_installed }}"
    recovery: "{{ step_dir }}/files/recovery.json"
