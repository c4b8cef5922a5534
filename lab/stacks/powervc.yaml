encryptionsalt: v1:rdVArBB8mlM=:v1:m9wdqsgGaHjPmtTY:hnqBGaM+I6cMDJAuOf6U7/INpdGPew==
# The lab's passphrase is "lab", and the secrets are made up.
config:
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:architecture: ppc64le
  shiftyard:baseDomain: corp.example.org
  shiftyard:bastion:
    image: rhel-9
    subscription:
      activationKey:
        secure: v1:HukTCWPi8pRlUy+r:7ocd7PnEI0fJ51ClVxrLUcpCtmKyAkiveJm9Fzk=
      organization: "1234567"
  shiftyard:cloud: openstack
  shiftyard:coreosImage: rhcos
  shiftyard:dns:
    rfc2136:
      keyName: update-key
      keySecret:
        secure: v1:PwDBkPi2/vf3QPNU:D/ft9SOSTznQWvf3GHEBxrMBbybnfI/LTd+7hWA6V7aw6SF6L6h2YQwfj3KlZziPZuOS4my3l7+zxXzkSgbTz6kWYLc=
      server: 203.0.113.54
  shiftyard:name: ocp
  shiftyard:network:
    addresses:
      bastion: 10.30.0.10
      master-0: 10.30.0.20
    machineCidr: 10.30.0.0/24
    mtu: 1450
    resolvers: [203.0.113.54]
  shiftyard:nfs:
    sizeGb: 10
    type: gold
  shiftyard:openstack:
    network: vlan-30
    powervc: true
    storageConnectivityGroup: 7c0f6c1e-5b0a-4d3e-9a51-2f6d1c8b4e90
  shiftyard:pullSecret:
    secure: v1:AJkBX4oesMc2i4vl:1A1bqG+hqDNZ3hHRxhphUrIhIBtPBYLQzj6++UukRqPRw4zPJoZZgfH1jVlbXxtHxNIUlvYWa9yZ8MC8pb7wdSQ=
  shiftyard:version: 4.20.33
  shiftyard:zones: [Default Group]
