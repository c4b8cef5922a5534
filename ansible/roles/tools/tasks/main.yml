---
- name: Make the folders for downloads and for root's kubeconfig
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: "0700"
  loop: ["{{ tools_cache }}", /root/.kube]

# get_url takes a proxy only from the environment, which Ansible puts on a command line, password and all.
- name: Download the checksums and the archives
  ansible.builtin.command:
    chdir: "{{ tools_cache }}"
    argv: "{{ tools_curl + ['--config', tools_curl_config, tools_downloads.url ~ '/' ~ item] }}"
  loop: [sha256sum.txt, "{{ tools_downloads.installer }}", "{{ tools_downloads.client }}"]
  changed_when: true

- name: Check the signature
  ansible.builtin.import_tasks: signature.yml

- name: Read the published checksums
  ansible.builtin.slurp:
    src: "{{ tools_cache }}/sha256sum.txt"
  register: tools_published

- name: Compute the archives' checksums
  ansible.builtin.stat:
    path: "{{ tools_cache }}/{{ item }}"
    checksum_algorithm: sha256
    get_mime: false
  loop: "{{ tools_archives | map(attribute='file') }}"
  register: tools_computed

- name: Refuse an archive that does not match
  ansible.builtin.assert:
    that: "[item[1], item[0]] in (tools_published.content | b64decode).splitlines() | map('split')"
    fail_msg: "{{ item[0] }} does not match its line in sha256sum.txt, and was not installed."
    quiet: true
  loop: "{{ tools_archives | map(attribute='file') | zip(tools_computed.results | map(attribute='stat.checksum')) }}"

# unarchive would read each half gigabyte three times.
- name: Unpack the programs # noqa: command-instead-of-module
  ansible.builtin.command:
    argv: [tar, -xzf, "{{ tools_cache }}/{{ item.file }}", --no-same-owner, -C, /usr/local/bin, "{{ item.program }}"]
  loop: "{{ tools_archives }}"
  changed_when: true

- name: Remove the archives
  ansible.builtin.file:
    path: "{{ tools_cache }}"
    state: absent

- name: Run both programs
  ansible.builtin.command:
    argv: "{{ item }}"
  loop:
    - [openshift-install, version]
    - [oc, version, --client]
    - "{{ ['openshift-install', 'coreos', 'print-stream-json'] + tools_stream_options }}"
  register: tools_answers
  changed_when: false

- name: Refuse an installer of another release or architecture
  vars:
    tools_said: "{{ tools_answers.results[0].stdout }}"
    tools_built_for: "{{ tools_said | regex_findall('release architecture (amd64|arm64|ppc64le|s390x)') }}"
  ansible.builtin.assert:
    that:
      - tools_said.splitlines()[0].split()[-1] == tools_version
      - tools_built_for in [[], [tools_architecture.go]]
    fail_msg: "Wanted {{ tools_version }} for {{ tools_architecture.go }}, but the installer says: {{ tools_said }}"
    quiet: true

- name: Let root's oc find the cluster
  ansible.builtin.file:
    path: /root/.kube/config
    src: "{{ paths.install }}/auth/kubeconfig"
    state: link
    force: true
    follow: false

- name: Put oc where sudo finds it
  ansible.builtin.file:
    path: /usr/bin/oc
    src: /usr/local/bin/oc
    state: link
  when: redhat

- name: Report the release's CoreOS images
  ansible.builtin.copy:
    dest: "{{ step_dir }}/result"
    content: "{{ (tools_answers.results[2].stdout | from_json).architectures[tools_architecture.coreos] | to_json }}"
    mode: "0600"
