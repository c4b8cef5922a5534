---
- name: Ask the installer for its CoreOS images
  ansible.builtin.command: openshift-install coreos print-stream-json
  register: guest_stream
  changed_when: false

- name: Download the live ISO, unless it is there already
  vars:
    guest_artifact: "{{ (guest_stream.stdout | from_json).architectures.x86_64.artifacts.metal.formats.iso.disk }}"
  ansible.builtin.get_url:
    url: "{{ guest_artifact.location }}"
    checksum: sha256:{{ guest_artifact.sha256 }}
    dest: "{{ guest_stock_iso }}"
    timeout: 60
    mode: "0644"

- name: Put the Ignition file into a copy of it
  embed_ignition:
    iso: "{{ guest_stock_iso }}"
    ignition: "{{ guest_draft }}/bootstrap-in-place-for-live-iso.ign"
    dest: "{{ guest_draft }}/live.iso"
