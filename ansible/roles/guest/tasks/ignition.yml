---
# The installer would reuse the certificates of a folder that it knows.
- name: Give the new guest an empty folder
  ansible.builtin.file:
    path: "{{ guest_draft }}"
    state: "{{ item }}"
    mode: "0700"
  loop: [absent, directory]

- name: Put the install config there
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/install-config.yaml"
    dest: "{{ guest_draft }}/"
    mode: "0600"

- name: Ask the release's own installer for its image
  ansible.builtin.command: /usr/local/bin/openshift-install version
  register: guest_stock
  changed_when: false

- name: Run the installer
  environment: "{{ guest_override if guest_release_image else guest_pinned if guest_own_installer else {} }}"
  block:
    - name: Make the manifests
      ansible.builtin.command:
        argv: [openshift-install, create, manifests, --dir, "{{ guest_draft }}"]
      changed_when: true

    # install-config.yaml has no key for it.
    - name: Set the applications' domain
      ansible.builtin.copy:
        dest: "{{ guest_ingress }}"
        content: >-
          {{ lookup('file', guest_ingress) | from_yaml | combine({'spec': {'domain': guest_apps_domain}}, recursive=true) | to_json }}
        mode: "0600"

    - name: Add the user's manifests
      ansible.builtin.copy:
        src: "{{ step_dir }}/files/manifests"
        dest: "{{ guest_draft }}/"
        mode: "0600"
      when: (step_dir ~ '/files/manifests') is exists

    - name: Make the Ignition file
      ansible.builtin.command:
        argv: [openshift-install, create, single-node-ignition-config, --dir, "{{ guest_draft }}"]
      changed_when: true
