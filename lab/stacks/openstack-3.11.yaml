encryptionsalt: v1:rdVArBB8mlM=:v1:m9wdqsgGaHjPmtTY:hnqBGaM+I6cMDJAuOf6U7/INpdGPew==
# The lab's passphrase is "lab". The proxy is a real Squid, and a real BIND takes the updates.
config:
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:baseDomain: corp.example.org
  shiftyard:cloud: openstack
  shiftyard:dns:
    publicSuffix: -pub
    rfc2136:
      keyName: update-key
      keySecret:
        secure: v1:PwDBkPi2/vf3QPNU:D/ft9SOSTznQWvf3GHEBxrMBbybnfI/LTd+7hWA6V7aw6SF6L6h2YQwfj3KlZziPZuOS4my3l7+zxXzkSgbTz6kWYLc=
      server: 203.0.113.54
  shiftyard:etcd:
    count: 3
  shiftyard:infra:
    count: 1
  shiftyard:masters:
    count: 3
  shiftyard:name: ocp
  shiftyard:network:
    resolvers: [203.0.113.53]
  shiftyard:nfs:
    sizeGb: 10
  shiftyard:openshift3:
    dockerGb: 15
    serviceCatalog: true
  shiftyard:openstack:
    externalNetwork: public
    floatingIps: [bastion, masters, etcd, infra, workers]
  shiftyard:proxy:
    http: http://proxy.example.net:8080
    https: http://proxy.example.net:8080
  shiftyard:version: "3.11"
  shiftyard:workers:
    count: 3
