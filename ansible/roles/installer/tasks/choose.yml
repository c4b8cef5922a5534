---
- name: Remove an earlier choice
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop: ["{{ installer_record }}", "{{ installer_override }}"]

- name: Check that the release image can be pulled
  ansible.builtin.command:
    argv: [oc, image, info, --filter-by-os=linux/amd64, "{{ installer_logins }}", "{{ installer_image }}"]
  when: installer_image | length > 0
  changed_when: false

- name: Extract the installer from it
  ansible.builtin.command:
    argv:
      - oc
      - adm
      - release
      - extract
      - "{{ installer_logins }}"
      - --command=openshift-install
      - --to={{ installer_override | dirname }}
      - "{{ installer_image }}"
  when: installer_image | length > 0 and not installer_upload
  changed_when: true

- name: Take the user's own
  when: installer_upload is mapping
  block:
    - name: Compute the copy's checksum
      ansible.builtin.stat:
        path: "{{ installer_upload.path }}"
        checksum_algorithm: sha256
        get_mime: false
      register: installer_copy

    - name: Refuse a copy that differs
      ansible.builtin.assert:
        that: installer_copy.stat.checksum | default('') == installer_upload.sha256
        fail_msg: The file of nested.installer changed while it was being copied.
        quiet: true

    - name: Install it
      ansible.builtin.copy:
        src: "{{ installer_upload.path }}"
        dest: "{{ installer_override }}"
        remote_src: true
        mode: "0755"

- name: Run the installer
  ansible.builtin.command: openshift-install version
  changed_when: false

- name: Record the choice
  ansible.builtin.copy:
    dest: "{{ installer_record }}"
    content: "{{ installer_wanted | to_json }}"
    mode: "0600"
