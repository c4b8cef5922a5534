config:
  shiftyard:cloud: gcp
  shiftyard:kind: nested
  shiftyard:name: dev
  shiftyard:baseDomain: example.test
  shiftyard:version: 4.21.0-okd-scos.9
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:nested:
    appsDomain: apps.example.test
    guest: { vcpus: 8, memoryMb: 20480 }
