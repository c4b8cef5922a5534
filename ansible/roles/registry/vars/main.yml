---
registry_user: shiftyard-registry
registry_units: { pull: shiftyard-images, push: shiftyard-images-push }
registry_program: "{{ '/usr/local/bin/registry' if redhat else '/usr/bin/docker-registry' }}"
registry_url: https://github.com/distribution/distribution/releases/download/v3.0.0/registry_3.0.0_linux_{{ registry_architecture }}.tar.gz
registry_authorities: "{{ '/etc/pki/ca-trust/source/anchors' if redhat else '/usr/local/share/ca-certificates' }}"
