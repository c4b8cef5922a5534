apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 99-master-shiftyard-sysctls
  labels:
    machineconfiguration.openshift.io/role: master
    shiftyard.io/managed: 'true'
spec:
  config:
    ignition:
      version: 3.2.0
    storage:
      files:
        - path: /etc/sysctl.d/zz-shiftyard.conf
          mode: 420
          overwrite: true
          contents:
            source: data:text/plain;charset=utf-8,%23%20Written%20by%20shiftyard.%0Avm.max_map_count%20%3D%20262144%0A
