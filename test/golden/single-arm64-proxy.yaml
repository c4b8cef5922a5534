config:
  shiftyard:cloud: aws
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:version: 5.0.1
  shiftyard:pullSecret: { secure: unreadable }
  shiftyard:architecture: arm64
  shiftyard:masters: { count: 1 }
  shiftyard:workers: { count: 0 }
  shiftyard:proxy:
    { http: "http://proxy.example.net:3128", https: { secure: unreadable }, noProxy: [.corp.example.com] }
