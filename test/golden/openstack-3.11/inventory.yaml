# Written by shiftyard. Changes are overwritten.
OSEv3:
  children:
    masters:
      hosts:
        master-0.ocp.example.com: {}
        master-1.ocp.example.com: {}
        master-2.ocp.example.com: {}
    etcd:
      hosts:
        etcd-0.ocp.example.com: {}
        etcd-1.ocp.example.com: {}
        etcd-2.ocp.example.com: {}
    nodes:
      hosts:
        master-0.ocp.example.com:
          openshift_node_group_name: node-config-master
          openshift_public_hostname: master-0-pub.ocp.example.com
        master-1.ocp.example.com:
          openshift_node_group_name: node-config-master
          openshift_public_hostname: master-1-pub.ocp.example.com
        master-2.ocp.example.com:
          openshift_node_group_name: node-config-master
          openshift_public_hostname: master-2-pub.ocp.example.com
        infra-0.ocp.example.com:
          openshift_node_group_name: node-config-infra
          openshift_public_hostname: infra-0-pub.ocp.example.com
        worker-0.ocp.example.com:
          openshift_node_group_name: node-config-compute
          openshift_public_hostname: worker-0-pub.ocp.example.com
        worker-1.ocp.example.com:
          openshift_node_group_name: node-config-compute
          openshift_public_hostname: worker-1-pub.ocp.example.com
        worker-2.ocp.example.com:
          openshift_node_group_name: node-config-compute
          openshift_public_hostname: worker-2-pub.ocp.example.com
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
    os_sdn_network_plugin_name: redhat/openshift-ovs-subnet
    osm_cluster_network_cidr: 10.128.0.0/14
    osm_host_subnet_length: 9
    openshift_portal_net: 172.30.0.0/16
    container_runtime_docker_storage_type: overlay2
    openshift_enable_service_catalog: true
    openshift_metrics_install_metrics: false
    openshift_logging_install_logging: false
    openshift_enable_origin_repo: false
    openshift_epel_rpm_url: https://archives.fedoraproject.org/pub/archive/epel/7/x86_64/Packages/e/epel-release-7-14.noarch.rpm
    openshift_hosted_manage_registry_console: false
    openshift_cluster_monitoring_operator_install: false
    ansible_service_broker_install: false
    openshift_hosted_registry_storage_kind: nfs
    openshift_hosted_registry_storage_host: 10.0.0.16
    openshift_hosted_registry_storage_nfs_directory: /srv/nfs
    openshift_hosted_registry_storage_volume_name: registry
    openshift_hosted_registry_storage_volume_size: 300Gi
    openshift_http_proxy: http://proxy.example.com:3128
    openshift_https_proxy: http://proxy.example.com:3128
    openshift_no_proxy: localhost,127.0.0.1,.svc,.cluster.local,.ocp.example.com,master.ocp.example.com,master-int.ocp.example.com,.apps.ocp.example.com,10.0.0.0/22,10.128.0.0/14,172.30.0.0/16,172.30.0.1,169.254.169.254,10.0.0.16,10.0.0.20,10.0.0.21,10.0.0.22,10.0.0.25,10.0.0.26,10.0.0.27,10.0.0.30,10.0.0.40,10.0.0.41,10.0.0.42
    openshift_master_identity_providers:
      - name: htpasswd_auth
        kind: HTPasswdPasswordIdentityProvider
        login: true
        challenge: true
    openshift_master_htpasswd_users:
      admin: masked
    openshift_additional_registry_credentials: []
    osm_default_node_selector: node-role.kubernetes.io/compute=true
    openshift_node_open_ports:
      - service: router health
        port: 1936/tcp
