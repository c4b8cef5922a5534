---
v3_tools_home: /opt/openshift-ansible
v3_tools_env: "{{ v3_tools_home }}/env"
v3_tools_record: "{{ v3_tools_home }}/env/shiftyard.json"
v3_tools_source: "{{ v3_tools_home }}/{{ v3_tools_playbooks.version }}"
v3_tools_downloads:
  micromamba: "{{ v3_tools_micromamba }}/micromamba-linux-64"
  micromamba.sha256: "{{ v3_tools_micromamba }}/micromamba-linux-64.sha256"
  playbooks.tar.gz: "{{ v3_tools_playbooks.url }}"
# Unlike the tools' own, they include trustBundle.
v3_tools_authorities: "{{ '/etc/pki/tls/certs/ca-bundle.crt' if redhat else '/etc/ssl/certs/ca-certificates.crt' }}"
