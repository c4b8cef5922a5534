config:
  shiftyard:cloud: aws
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:adminCidrs: [198.51.100.0/24]
  shiftyard:version: 4.20.33
  shiftyard:pullSecret: { secure: unreadable }
  shiftyard:ssh:
    { authorizedKeys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILiTJgAa9cTyzLWEwXpG+QiF5L9GedYCn+/Pp00jqtuy admin] }
