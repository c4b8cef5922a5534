# Written by shiftyard. Changes are overwritten.
OSEv3:
  children:
    masters:
      hosts:
        ip-10-0-0-5.ec2.internal: {}
        ip-10-0-1-5.ec2.internal: {}
        ip-10-0-2-5.ec2.internal: {}
    etcd:
      hosts:
        ip-10-0-0-5.ec2.internal: {}
        ip-10-0-1-5.ec2.internal: {}
        ip-10-0-2-5.ec2.internal: {}
    nodes:
      hosts:
        ip-10-0-0-5.ec2.internal:
          openshift_node_group_name: node-config-master-infra
          openshift_public_hostname: master-0.ocp.example.com
        ip-10-0-1-5.ec2.internal:
          openshift_node_group_name: node-config-master-infra
          openshift_public_hostname: master-1.ocp.example.com
        ip-10-0-2-5.ec2.internal:
          openshift_node_group_name: node-config-master-infra
          openshift_public_hostname: master-2.ocp.example.com
        ip-10-0-0-20.ec2.internal:
          openshift_node_group_name: node-config-compute
          openshift_public_hostname: worker-0.ocp.example.com
        ip-10-0-1-20.ec2.internal:
          openshift_node_group_name: node-config-compute
          openshift_public_hostname: worker-1.ocp.example.com
        ip-10-0-2-20.ec2.internal:
          openshift_node_group_name: node-config-compute
          openshift_public_hostname: worker-2.ocp.example.com
  vars:
    ansible_user: shiftyard
    ansible_become: true
    openshift_deployment_type: origin
    openshift_release: '3.11'
    openshift_pkg_version: '-3.11*'
    openshift_image_tag: v3.11
    openshift_master_cluster_method: native
    openshift_master_cluster_hostname: master-int.ocp.example.com
    openshift_master_cluster_public_hostname: master.ocp.example.com
    openshift_master_default_subdomain: apps.ocp.example.com
    openshift_master_bootstrap_auto_approve: true
    os_sdn_network_plugin_name: redhat/openshift-ovs-multitenant
    osm_cluster_network_cidr: 10.128.0.0/14
    osm_host_subnet_length: 9
    openshift_portal_net: 172.30.0.0/16
    container_runtime_docker_storage_type: overlay2
    openshift_enable_service_catalog: false
    openshift_metrics_install_metrics: false
    openshift_logging_install_logging: false
    openshift_cloudprovider_kind: aws
    openshift_clusterid: ocp.example.com
    openshift_enable_origin_repo: false
    openshift_epel_rpm_url: https://archives.fedoraproject.org/pub/archive/epel/7/x86_64/Packages/e/epel-release-7-14.noarch.rpm
    openshift_hosted_manage_registry_console: false
    openshift_cluster_monitoring_operator_install: false
    ansible_service_broker_install: false
    openshift_hosted_registry_storage_kind: nfs
    openshift_hosted_registry_storage_host: 10.0.3.4
    openshift_hosted_registry_storage_nfs_directory: /srv/nfs
    openshift_hosted_registry_storage_volume_name: registry
    openshift_hosted_registry_storage_volume_size: 300Gi
    openshift_master_identity_providers:
      - name: htpasswd_auth
        kind: HTPasswdPasswordIdentityProvider
        login: true
        challenge: true
    openshift_master_htpasswd_users:
      admin: masked
    openshift_additional_registry_credentials: []
    openshift_node_open_ports:
      - service: router health
        port: 1936/tcp
