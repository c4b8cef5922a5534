apiVersion: v1
kind: Namespace
metadata:
  name: powervm-rmc
  labels:
    pod-security.kubernetes.io/enforce: privileged
    security.openshift.io/scc.podSecurityLabelSync: 'false'
  annotations:
    openshift.io/node-selector: ''
---
apiVersion: v1
kind: ServiceAccount
metadata:
  namespace: powervm-rmc
  name: powervm-rmc
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: powervm-rmc
  name: powervm-rmc
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:openshift:scc:privileged
subjects:
  - kind: ServiceAccount
    namespace: powervm-rmc
    name: powervm-rmc
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  namespace: powervm-rmc
  name: powervm-rmc
spec:
  selector:
    matchLabels:
      app: powervm-rmc
  template:
    metadata:
      labels:
        app: powervm-rmc
    spec:
      serviceAccountName: powervm-rmc
      hostNetwork: true
      nodeSelector:
        kubernetes.io/arch: ppc64le
      tolerations:
        - operator: Exists
      containers:
        - name: powervm-rmc
          image: quay.io/powercloud/rsct-ppc64le:latest
          ports:
            - containerPort: 657
              protocol: TCP
            - containerPort: 657
              protocol: UDP
          resources:
            requests:
              cpu: 100m
              memory: 500Mi
          securityContext:
            privileged: true
            runAsUser: 0
          volumeMounts:
            - name: modules
              mountPath: /lib/modules
              readOnly: true
      volumes:
        - name: modules
          hostPath:
            path: /lib/modules
