apiVersion: v1
metadata:
  name: power
baseDomain: 198.18.0.1.nip.io
platform:
  none: {}
controlPlane:
  name: master
  replicas: 3
  architecture: ppc64le
  platform: {}
compute:
  - name: worker
    replicas: 0
    architecture: ppc64le
    platform: {}
networking:
  networkType: OVNKubernetes
  machineNetwork:
    - cidr: 10.30.0.0/23
  clusterNetwork:
    - cidr: 10.128.0.0/14
      hostPrefix: 23
  serviceNetwork:
    - 172.30.0.0/16
pullSecret: '{"auths":{"quay.io":{"auth":"bWFza2VkOm1hc2tlZA=="}}}'
