config:
  shiftyard:cloud: openstack
  shiftyard:name: power
  shiftyard:baseDomain: nip.io
  shiftyard:version: 4.20.33
  shiftyard:architecture: ppc64le
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:pullSecret: { secure: unreadable }
  shiftyard:coreosImage: rhcos
  shiftyard:workers: { count: 0 }
  shiftyard:openstack: { powervc: true, network: vlan-30 }
  shiftyard:network:
    machineCidr: 10.30.0.0/23
    mtu: 1450
    resolvers: [203.0.113.53, 203.0.113.54]
    addresses:
      { bastion: 10.30.0.10, bootstrap: 10.30.0.19, master-0: 10.30.1.20, master-1: 10.30.1.21, master-2: 10.30.1.22 }
