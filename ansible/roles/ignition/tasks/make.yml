---
# In a folder that it has used before, the installer brings back the old certificates.
- name: Start from an empty folder
  ansible.builtin.file:
    path: "{{ ignition_draft }}"
    state: "{{ item }}"
    mode: "0700"
  loop: [absent, directory]

- name: Give the installer its config
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/install-config.yaml"
    dest: "{{ ignition_draft }}/install-config.yaml"
    mode: "0600"

- name: Make the manifests
  ansible.builtin.command:
    argv: [openshift-install, create, manifests, --dir, "{{ ignition_draft }}"]
  changed_when: true

- name: Add the stack's own manifests
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/manifests/"
    dest: "{{ ignition_draft }}/manifests/"
    mode: "0600"
  when: (step_dir ~ '/files/manifests') is exists

- name: Make the Ignition files
  ansible.builtin.command:
    argv: [openshift-install, create, ignition-configs, --dir, "{{ ignition_draft }}"]
  changed_when: true

- name: Record what they were made from
  ansible.builtin.copy:
    dest: "{{ ignition_draft }}/shiftyard.json"
    content: "{{ ignition_wanted | to_json }}"
    mode: "0600"

- name: Put the folder in place, and keep an earlier attempt's beside it
  ansible.builtin.command:
    argv: [mv, --no-target-directory, --backup=numbered, "{{ ignition_draft }}", "{{ paths.install }}"]
  changed_when: true

- name: Write it through to the volume
  ansible.builtin.command:
    argv: [sync, --file-system, "{{ paths.install }}"]
  changed_when: false
