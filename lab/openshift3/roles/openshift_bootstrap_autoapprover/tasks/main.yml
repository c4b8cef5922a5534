---
# No container runs, so this approves nothing.
- name: Create the approver
  ansible.builtin.command:
    argv: [oc, --kubeconfig=/etc/origin/master/admin.kubeconfig, apply, --filename=-]
    stdin: "{{ openshift_bootstrap_autoapprover_set | to_json }}"
  changed_when: true
  vars:
    openshift_bootstrap_autoapprover_set:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: bootstrap-autoapprover, namespace: openshift-infra }
      spec:
        selector: { matchLabels: { app: bootstrap-autoapprover } }
        template:
          metadata: { labels: { app: bootstrap-autoapprover } }
          spec:
            nodeSelector: { node-role.kubernetes.io/master: "true" }
            containers: [{ name: signer, image: node }]
