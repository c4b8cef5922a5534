---
guest_record: "{{ paths.install }}/shiftyard.json"
guest_draft: "{{ paths.install }}.new"
guest_stock_iso: /var/cache/shiftyard-live.iso
guest_made: "{{ guest_read.content | b64decode | from_json if 'content' in guest_read else none }}"
guest_ingress: "{{ guest_draft }}/manifests/cluster-ingress-02-config.yml"
# A developer's release is not signed.
guest_override:
  OPENSHIFT_INSTALL_RELEASE_IMAGE_OVERRIDE: "{{ guest_release_image }}"
  OPENSHIFT_INSTALL_EXPERIMENTAL_DISABLE_IMAGE_POLICY: "true"
# An installer that was built from source would choose a nightly build.
guest_pinned:
  OPENSHIFT_INSTALL_RELEASE_IMAGE_OVERRIDE: "{{ guest_stock.stdout | regex_findall('(?m)^release image (.+)$') | first }}"
