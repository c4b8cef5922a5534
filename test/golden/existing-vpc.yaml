config:
  shiftyard:cloud: aws
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:version: 4.14.0
  shiftyard:pullSecret: { secure: unreadable }
  shiftyard:masters: { count: 1 }
  shiftyard:workers: { count: 1 }
  shiftyard:network: { machineCidr: 10.20.0.0/16 }
  shiftyard:aws: { publicSubnet: subnet-0000000a, privateSubnets: [subnet-0000000b] }
