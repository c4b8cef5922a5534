---
# On the path it comes before /usr/local/bin, where the release's own is.
installer_override: /usr/local/sbin/openshift-install
installer_logins: --registry-config={{ step_dir }}/files/pull-secret
installer_record: /etc/shiftyard/installer.json
installer_wanted: ["{{ installer_image }}", "{{ installer_upload }}", "{{ installer_attempt }}"]
