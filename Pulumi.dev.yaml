# The stack that `npm start` builds in the lab. OKD needs no pull secret.
config:
  aws:region: us-east-1
  shiftyard:cloud: aws
  shiftyard:name: dev
  shiftyard:baseDomain: example.com
  shiftyard:version: 4.21.0-okd-scos.9
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:dns: { publicZone: example.com }
  shiftyard:nfs: { sizeGb: 100, onDestroy: delete }
