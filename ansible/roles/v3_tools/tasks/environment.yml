---
- name: Compute micromamba's checksum
  ansible.builtin.stat:
    path: "{{ v3_tools_home }}/micromamba"
    checksum_algorithm: sha256
    get_mime: false
  register: v3_tools_program

- name: Refuse one that differs from the published checksum
  ansible.builtin.assert:
    that: v3_tools_program.stat.checksum == lookup('file', v3_tools_home ~ '/micromamba.sha256').split()[0]
    fail_msg: micromamba does not match its checksum. A proxy or a mirror may have changed it.
    quiet: true

- name: Let it run
  ansible.builtin.file:
    path: "{{ v3_tools_home }}/micromamba"
    mode: "0700"

- name: Give it and pip the proxy
  ansible.builtin.copy:
    src: "{{ step_dir }}/files/"
    dest: /root/
    mode: "0600"
    directory_mode: "0700"

- name: Remove an earlier environment
  ansible.builtin.file:
    path: "{{ v3_tools_env }}"
    state: absent

- name: Install Python from conda-forge, and Ansible from PyPI
  vars:
    v3_tools_create: [./micromamba, create, --yes, --quiet, --no-pyc, --override-channels, --channel=conda-forge]
    v3_tools_install: [env/bin/python, -m, pip, install, --quiet, --no-deps, --no-compile, --no-cache-dir]
  environment:
    MAMBA_ROOT_PREFIX: "{{ v3_tools_home }}/mamba"
    MAMBA_SSL_VERIFY: "{{ v3_tools_authorities }}"
    PIP_CERT: "{{ v3_tools_authorities }}"
  ansible.builtin.command:
    chdir: "{{ v3_tools_home }}"
    argv: "{{ item }}"
  loop:
    - "{{ v3_tools_create + ['--prefix', v3_tools_env] + v3_tools_packages.conda }}"
    - "{{ v3_tools_install + v3_tools_packages.pip }}"
  changed_when: true

- name: Record what it holds
  ansible.builtin.copy:
    dest: "{{ v3_tools_record }}"
    content: "{{ v3_tools_packages | to_json }}"
    mode: "0600"
