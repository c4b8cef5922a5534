---
- name: Check that names resolve both ways, and that no wildcard shadows a search domain
  name_check:
    records: "{{ preflight_records }}"
    domain: "{{ preflight_domain }}"
    reverse_zones: "{{ preflight_reverse_zones }}"

- name: Check the way to the registry, the pull secret and the clock
  registry_check:
    registry: "{{ preflight_registry }}"
    curl_config: "{{ paths.curlConfigs }}/https"
    login_file: "{{ step_dir }}/files/registry-login"

- name: Check the servers that a node needs at its first boot
  site_check:
    checks: "{{ preflight_site }}"
  when: preflight_site and not preflight_installed
