---
- name: Make the folders
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: "0700"
  loop: ["{{ v3_tools_home }}", "{{ v3_tools_source }}"]

# get_url takes a proxy only from the environment, which Ansible puts on a command line, password and all.
- name: Download micromamba and the playbooks # noqa: command-instead-of-module
  ansible.builtin.command:
    chdir: "{{ v3_tools_home }}"
    argv:
      - curl
      - --config
      - "{{ paths.curlConfigs }}/{{ item.value | urlsplit('scheme') }}"
      - --fail
      - --location
      - --retry
      - "3"
      - --output
      - "{{ item.key }}"
      - "{{ item.value }}"
  loop: "{{ v3_tools_downloads | dict2items }}"
  changed_when: true

- name: Unpack the playbooks # noqa: command-instead-of-module
  ansible.builtin.command:
    chdir: "{{ v3_tools_source }}"
    cmd: tar --extract --no-same-owner --strip-components=1 --file=../playbooks.tar.gz
  changed_when: true

- name: Refuse playbooks of another release
  vars:
    v3_tools_found: "{{ lookup('file', v3_tools_source ~ '/openshift-ansible.spec') | regex_findall('(?m)^Version: *(.+)$') }}"
  ansible.builtin.assert:
    that: v3_tools_found == [v3_tools_playbooks.version]
    fail_msg: "version asks for the playbooks of {{ v3_tools_playbooks.version }}, but the archive has {{ v3_tools_found | join }}."
    quiet: true

# As they come, they would split a login at a space, drop its quotes and expand its dollar signs.
- name: Make the playbooks quote the registries' logins
  vars:
    v3_tools_unquoted: "{{ v3_tools_source }}/roles/openshift_examples/tasks/stream_secrets.yml"
  ansible.builtin.replace:
    path: "{{ v3_tools_unquoted }}"
    regexp: "{{ item.old }}"
    replace: "{{ item.new }}"
  loop:
    - { old: "^( +)command:", new: '\1shell:' }
    - { old: "(--docker-(?:username|password)=[{][{] [^}]+?) *([}][}])", new: '\1 | quote \2' }
  when: v3_tools_unquoted is exists

- name: Make the environment, unless it is there
  ansible.builtin.include_tasks: environment.yml
  when: v3_tools_record is not exists or lookup('file', v3_tools_record) | from_json != v3_tools_packages

- name: Install htpasswd, which the playbooks for metrics look for
  ansible.builtin.command: "{{ 'dnf install -y httpd-tools' if redhat else 'flock /var/lib/apt/daily_lock apt-get -qq install apache2-utils' }}"
  when: v3_tools_htpasswd
  changed_when: true

- name: Install the command openshift-ansible
  ansible.builtin.template:
    src: openshift-ansible.j2
    dest: /usr/bin/openshift-ansible
    mode: "0755"

- name: Run it
  ansible.builtin.command: openshift-ansible --version
  changed_when: false
