# OpenShift on IBM PowerVC, in an existing network with a RHEL bastion. Log in with the OS_* variables of powervcrc.
config:
  shiftyard:cloud: openstack
  shiftyard:name: ocp
  shiftyard:baseDomain: example.com
  shiftyard:version: 4.20.33
  shiftyard:architecture: ppc64le
  shiftyard:adminCidrs: [198.51.100.0/24] # must include the machine that runs Pulumi
  shiftyard:pullSecret:
    secure: replace-me # pulumi config set --secret pullSecret < pull-secret.txt
  shiftyard:openstack:
    powervc: true
    network: vlan-30
  shiftyard:network:
    machineCidr: 10.30.0.0/24 # that network's subnet
    mtu: 1450
  shiftyard:zones: [Default Group] # host groups
  shiftyard:coreosImage: rhcos-4.20 # imported into PowerVC beforehand
  shiftyard:bastion:
    image: rhel-9
    size: medium # a compute template
    subscription:
      organization: "1234567"
      activationKey:
        secure: replace-me # pulumi config set --secret --path bastion.subscription.activationKey
  shiftyard:masters:
    size: large
  shiftyard:workers:
    size: large
  shiftyard:nfs:
    type: base-template # a storage template, by name or ID
