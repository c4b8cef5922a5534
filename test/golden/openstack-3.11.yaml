config:
  shiftyard:cloud: openstack
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:version: "3.11"
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:openstack:
    externalNetwork: public
    floatingIps: [bastion, masters, etcd, infra, workers]
  shiftyard:masters: { count: 3, size: m1.xlarge }
  shiftyard:etcd: { count: 3, size: m1.large }
  shiftyard:infra: { count: 1, size: m1.xlarge }
  shiftyard:workers: { count: 3, size: m1.xlarge }
  shiftyard:dns:
    publicSuffix: -pub
    rfc2136:
      server: ns1.example.com
      keyName: update-key
      keySecret:
        secure: replace-me
  shiftyard:proxy:
    http: http://proxy.example.com:3128
    https: http://proxy.example.com:3128
  shiftyard:openshift3:
    image: centos-7
    serviceCatalog: true
    variables:
      osm_default_node_selector: node-role.kubernetes.io/compute=true
