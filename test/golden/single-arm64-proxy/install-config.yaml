apiVersion: v1
metadata:
  name: ocp
baseDomain: example.com
platform:
  none: {}
controlPlane:
  name: master
  replicas: 1
  architecture: arm64
  platform: {}
compute:
  - name: worker
    replicas: 0
    architecture: arm64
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
proxy:
  httpProxy: http://proxy.example.net:3128
  httpsProxy: http://masked.invalid:80
  noProxy: localhost,127.0.0.1,.svc,.cluster.local,.ocp.example.com,api.ocp.example.com,api-int.ocp.example.com,.apps.ocp.example.com,10.0.0.0/22,10.128.0.0/14,172.30.0.0/16,169.254.169.254,.ec2.internal,.compute.internal,.corp.example.com
pullSecret: '{"auths":{"quay.io":{"auth":"bWFza2VkOm1hc2tlZA=="}}}'
