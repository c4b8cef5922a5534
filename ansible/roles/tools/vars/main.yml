---
tools_cache: /var/cache/shiftyard
tools_curl_config: "{{ paths.curlConfigs }}/{{ tools_downloads.url | urlsplit('scheme') }}"
tools_archives:
  - { file: "{{ tools_downloads.installer }}", program: openshift-install }
  - { file: "{{ tools_downloads.client }}", program: oc }
