---
- name: Load the makers' keys
  ansible.builtin.include_vars: keys.yml

- name: Download the signature from the first folder that has it
  ansible.builtin.command:
    chdir: "{{ tools_cache }}"
    argv: "{{ tools_curl + ['--config', paths.curlConfigs ~ '/' ~ (item | urlsplit('scheme')), item] }}"
  loop: "{{ tools_signature.urls }}"
  register: tools_fetched
  when: tools_fetched.rc | default(1) != 0
  changed_when: true
  failed_when: false

- name: Refuse checksums without a signature
  ansible.builtin.assert:
    that: 0 in tools_fetched.results | map(attribute='rc', default=1)
    fail_msg: >-
      The signature of sha256sum.txt cannot be downloaded, so nothing was installed. A folder in downloadUrl needs a copy
      of {{ tools_signature.urls | last }}. {{ tools_fetched.results[0].stderr }}
    quiet: true

- name: Refuse checksums that no trusted key has signed
  signed_checksums:
    checksums: "{{ tools_cache }}/sha256sum.txt"
    signature: "{{ tools_cache }}/{{ tools_signature.urls[0] | basename }}"
    detached: "{{ tools_signature.detached }}"
    public_keys: "{{ tools_signature.signers | map('extract', tools_keys) + query('file', *tools_host_keys) }}"
    key_folder: "{{ tools_key_folder }}"
