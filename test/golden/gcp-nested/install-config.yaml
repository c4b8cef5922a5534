apiVersion: v1
metadata:
  name: dev
baseDomain: example.test
platform:
  none: {}
controlPlane:
  name: master
  replicas: 1
  architecture: amd64
  platform: {}
compute:
  - name: worker
    replicas: 0
    architecture: amd64
    platform: {}
networking:
  networkType: OVNKubernetes
  machineNetwork:
    - cidr: 192.168.126.0/24
  clusterNetwork:
    - cidr: 10.128.0.0/14
      hostPrefix: 23
  serviceNetwork:
    - 172.30.0.0/16
pullSecret: '{"auths":{"fake":{"auth":"bm9ib2R5Om5vdGhpbmc="}}}'
bootstrapInPlace:
  installationDisk: /dev/vda
