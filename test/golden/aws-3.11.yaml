config:
  aws:region: us-east-1
  shiftyard:cloud: aws
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:version: "3.11"
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:dns:
    publicZone: example.com
  shiftyard:workers:
    count: 3
  shiftyard:openshift3:
    sdn: multitenant
