version: 0.1
log:
  level: warn
  accesslog:
    disabled: true
storage:
  filesystem:
    rootdirectory: /srv/mirror/registry
  maintenance:
    readonly:
      enabled: true
    uploadpurging:
      enabled: false
auth:
  htpasswd:
    realm: shiftyard
    path: /etc/shiftyard/registry/pull.htpasswd
http:
  addr: ':5000'
  tls:
    certificate: /etc/shiftyard/registry/server.crt
    key: /etc/shiftyard/registry/server.key
