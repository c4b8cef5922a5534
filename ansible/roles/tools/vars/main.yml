---
tools_cache: /var/cache/shiftyard
tools_curl_config: "{{ paths.curlConfigs }}/{{ tools_downloads.url | urlsplit('scheme') }}"
tools_curl: [curl, --fail, --location, --retry, "3", --remote-name]
tools_key_folder: /etc/shiftyard/keys
tools_host_keys: "{{ query('fileglob', tools_key_folder ~ '/*.asc') }}"
tools_archives:
  - { file: "{{ tools_downloads.installer }}", program: openshift-install }
  - { file: "{{ tools_downloads.client }}", program: oc }
