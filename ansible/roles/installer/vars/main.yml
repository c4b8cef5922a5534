---
# On the path it comes before /usr/local/bin, where the release's own is.
installer_override: /usr/local/sbin/openshift-install
installer_logins: --registry-config={{ step_dir }}/files/pull-secret
