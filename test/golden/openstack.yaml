config:
  shiftyard:cloud: openstack
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:version: 4.20.33
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:pullSecret: { secure: unreadable }
  shiftyard:zones: [az1, az2, az3]
  shiftyard:openstack: { externalNetwork: public }
