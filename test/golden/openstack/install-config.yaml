apiVersion: v1
metadata:
  name: ocp
baseDomain: example.com
platform:
  none: {}
controlPlane:
  name: master
  replicas: 3
  architecture: amd64
  platform: {}
compute:
  - name: worker
    replicas: 2
    architecture: amd64
    platform: {}
networking:
  networkType: OVNKubernetes
  machineNetwork:
    - cidr: 10.0.0.0/22
  clusterNetwork:
    - cidr: 10.128.0.0/14
      hostPrefix: 23
  serviceNetwork:
    - 172.30.0.0/16
pullSecret: '{"auths":{"quay.io":{"auth":"bWFza2VkOm1hc2tlZA=="}}}'
