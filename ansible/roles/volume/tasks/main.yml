---
- name: Find the volume by its ID
  volume_device:
    paths: "{{ volume_paths }}"
    gb: "{{ volume_gb }}"
    history: "{{ volume_history }}"
  register: volume_before

- name: Let go of the volume that the cloud has lost # noqa: command-instead-of-module
  ansible.builtin.command:
    argv: [umount, --lazy, --no-canonicalize, "{{ volume_mount }}"]
  when: volume_before.blank and (' ' ~ volume_mount ~ ' ') in lookup('file', '/proc/self/mounts')
  changed_when: true

# Without -f, mkfs.xfs also refuses a disk that holds anything.
- name: Format the blank volume
  ansible.builtin.command:
    argv: [mkfs.xfs, -q, "{{ volume_before.device }}"]
  when: volume_before.blank
  changed_when: true

- name: Read its file system's UUID
  volume_device:
    paths: "{{ volume_paths }}"
    gb: "{{ volume_gb }}"
  register: volume_found

- name: Wait for the UUID to be known
  ansible.builtin.wait_for:
    path: /dev/disk/by-uuid/{{ volume_found.uuid }}
    timeout: 60

- name: Describe the mount
  ansible.builtin.template:
    src: mount.j2
    dest: /etc/systemd/system/{{ volume_unit }}
    mode: "0644"

- name: Mount it, now and at boot
  ansible.builtin.systemd:
    name: "{{ volume_unit }}"
    state: started
    enabled: true
    daemon_reload: true

- name: Check that it is this volume that is mounted
  ansible.builtin.command:
    argv: [findmnt, --mountpoint, "{{ volume_mount }}", --source, "{{ volume_found.device }}"]
  changed_when: false

- name: Grow the file system to the volume's size
  ansible.builtin.command:
    argv: "{{ ['xfs_growfs', volume_mount] if volume_found.type == 'xfs' else ['resize2fs', volume_found.device] }}"
  register: volume_growth
  changed_when: "'changed from' in volume_growth.stdout or 'is now' in volume_growth.stdout"

# A new file system has no label, which keeps every confined server out of it.
- name: Label its root for SELinux
  ansible.builtin.command:
    argv: [restorecon, "{{ volume_mount }}"]
  when: selinux
  changed_when: true

- name: Have every later step check that it is alive
  ansible.builtin.copy:
    dest: "{{ paths.mounts }}/{{ volume_unit }}"
    content: "{{ volume_mount }}"
    mode: "0644"
