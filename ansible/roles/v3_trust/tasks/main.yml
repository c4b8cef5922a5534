---
- name: Copy the authorities of trustBundle, or remove them
  vars:
    v3_trust_bundle: "{{ step_files }}/trust-bundle.pem"
    v3_trust_anchor: /etc/pki/ca-trust/source/anchors/shiftyard.crt
  block:
    - name: Copy them
      ansible.builtin.copy:
        src: "{{ v3_trust_bundle }}"
        dest: "{{ v3_trust_anchor }}"
        mode: "0644"
      when: lookup('file', v3_trust_bundle) | length > 0
    - name: Remove them
      ansible.builtin.file:
        path: "{{ v3_trust_anchor }}"
        state: absent
      when: lookup('file', v3_trust_bundle) | length == 0

- name: Make the system's list anew
  ansible.builtin.command:
    argv: [update-ca-trust]
  changed_when: true
