---
- name: Check names, the proxy, the registries and the MTU
  node_check:
    name: "{{ inventory_hostname }}"
    hosts: "{{ machines }}"
    api: "{{ v3_preflight_api }}"
    access: "{{ lookup('file', step_files ~ '/checks.json') | b64encode }}"
    seconds: "{{ v3_preflight_seconds }}"
