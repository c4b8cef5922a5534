---
- name: Trust the authorities of trustBundle
  when: lookup('file', step_files ~ '/trust-bundle.pem') | length > 0
  block:
    - name: Copy them
      ansible.builtin.copy:
        src: "{{ step_files }}/trust-bundle.pem"
        dest: /etc/pki/ca-trust/source/anchors/shiftyard.crt
        mode: "0644"
    - name: Add them to the system's
      ansible.builtin.command:
        cmd: update-ca-trust
      changed_when: true

- name: Check names, the proxy, the registries and the MTU
  node_check:
    name: "{{ inventory_hostname }}"
    hosts: "{{ machines }}"
    api: "{{ v3_preflight_api }}"
    access: "{{ lookup('file', step_files ~ '/checks.json') | b64encode }}"
    seconds: "{{ v3_preflight_seconds }}"
