config:
  shiftyard:cloud: aws
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:version: 4.21.0-okd-scos.9
  shiftyard:workers: { count: 0 }
  shiftyard:zones: [us-east-1b, us-east-1d]
