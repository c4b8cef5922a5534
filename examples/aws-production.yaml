# OpenShift on AWS behind its own load balancers, with Squid as the nodes' only egress. docs/production.md explains it.
config:
  aws:region: us-east-1
  shiftyard:cloud: aws
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:version: 4.20.33
  shiftyard:adminCidrs: [198.51.100.0/24] # SSH; must include the machine that runs Pulumi
  shiftyard:allow:
    api: [198.51.100.0/24, 203.0.113.0/24]
    apps: [0.0.0.0/0]
  shiftyard:pullSecret:
    secure: replace-me # pulumi config set --secret pullSecret < pull-secret.txt
  shiftyard:dns:
    publicZone: example.com
  shiftyard:loadBalancer:
    cloud: true
  shiftyard:proxy:
    onBastion: true
  shiftyard:workers:
    count: 3
  shiftyard:nfs:
    onDestroy: refuse
  shiftyard:nodes:
    timeServers: [169.254.169.123] # AWS's own
    etcdDisk:
      sizeGb: 50
    kdump: true
    sysctls:
      vm.max_map_count: 524288
  shiftyard:login:
    htpasswd:
      secure: replace-me # pulumi config set --secret --path login.htpasswd < users.htpasswd
    admins: [admin]
