encryptionsalt: v1:rdVArBB8mlM=:v1:m9wdqsgGaHjPmtTY:hnqBGaM+I6cMDJAuOf6U7/INpdGPew==
# The lab's passphrase is "lab". The machines are reached directly, and the bastion powers off.
config:
  aws:region: us-east-1
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:aws:
    publicNodes: true
  shiftyard:baseDomain: example.com
  shiftyard:bastion:
    powerOff: true
  shiftyard:cloud: aws
  shiftyard:dns:
    publicZone: example.com
  shiftyard:loadBalancer:
    enabled: false
  shiftyard:masters:
    count: 1
  shiftyard:name: ocp
  shiftyard:nfs:
    enabled: false
  shiftyard:openshift3:
    dockerGb: 15
    sdn: multitenant
  shiftyard:version: "3.11"
  shiftyard:workers:
    count: 2
