import { checkStackFile } from "../../../../model/config/stack-file";
import { REMOVED_VARIABLES } from "../../../../model/openshift3/removed-variables";
import { errorsIn } from "../../../../model/problems";
import { errorsOf, lines, stackFile, V3, warningsOf } from "../../../support/stacks";

const SECRET = { secure: "v1:sealed" };
const OPENSTACK = {
  cloud: "openstack",
  openstack: { externalNetwork: "public" },
  network: { resolvers: ["192.0.2.53"] },
};
const INFRA = { infra: { count: 1 } };
const REGISTRY = "openshift_hosted_registry_storage_";

const role = (name) => `node-role.kubernetes.io/${name}=true`;
const MASTERS = { name: "node-config-master-infra", labels: [role("master"), role("infra")] };
const WORKERS = { name: "node-config-compute", labels: [role("compute")] };
const CRIO = [{ key: "kubeletArguments.container-runtime-endpoint", value: ["/var/run/crio/crio.sock"] }];
const groups = (masters = {}, workers = {}, ...more) => ({
  openshift_node_groups: [{ ...MASTERS, ...masters }, { ...WORKERS, ...workers }, ...more],
});

const given = (variables, { openshift3, ...more } = {}) => ({
  ...V3,
  ...more,
  openshift3: { variables, ...openshift3 },
});
const logins = (...identityProviders) => ({ openshift3: { identityProviders } });
const HTPASSWD = { name: "local", kind: "HTPasswdPasswordIdentityProvider" };
const LDAP = { name: "ldap", kind: "LDAPPasswordIdentityProvider", url: "ldap://a", attributes: { id: ["dn"] } };
const CLIENT = { name: "sso", client_id: "a", client_secret: SECRET };
const OPENID = {
  ...CLIENT,
  kind: "OpenIDIdentityProvider",
  claims: { id: ["sub"] },
  urls: { authorize: "a", token: SECRET },
};

test.each([
  [{}, { baseDomain: "0.113.10.nip.io" }, /^baseDomain .* wildcard/],
  [{}, { baseDomain: "203-0-113-10.sslip.io" }, /^baseDomain .* wildcard/],
  [{}, { network: { podCidr: "172.16.0.0/14" } }, /^network\.podCidr .* Docker's bridge, 172\.17\.0\.0\/16.*--bip/],
  [{}, { network: { serviceCidr: "172.17.8.0/24" } }, /^network\.serviceCidr .* Docker's bridge/],
  [{ openshift_docker_options: "--bip=172.30.0.1/24" }, {}, /^network\.serviceCidr .* bridge, 172\.30\.0\.1/],
  [{ openshift_docker_options: "--bip 10.0.0.1/24" }, { network: { machineCidr: "10.0.0.0/16" } }, /machineCidr/],
  ...["aci", "calico", "contiv", "contrail", "flannel", "kuryr", "nsx", "nuage"].map((plugin) => [
    { [`openshift_use_${plugin}`]: "yes" },
    {},
    RegExp(`openshift_use_${plugin} is on`),
  ]),
  [{ openshift_use_openshift_sdn: "False" }, {}, /openshift_use_openshift_sdn is off/],
  [{ openshift_sdn_vxlan_port: 4889 }, {}, /must be 4789/],

  [{ openshift_node_kubelet_args: {} }, {}, /removed in 3\.11.* Use edits in openshift_node_groups/],
  [{ openshift_set_node_ip: false }, {}, /removed in 3\.11/],
  [{ openshift_hosted_metrics_deploy: true }, {}, /Use openshift3\.metrics/],
  [{ logging_ops_hostname: "a" }, {}, /Use openshift_logging_kibana_ops_hostname/],
  [{ openshift_master_extension_scripts: [] }, {}, /Use openshift_web_console_extension_script_urls/],
  [{ openshift_hosted_prometheus_deploy: "true" }, {}, /no such component/],

  [
    { openshift_node_groups: [WORKERS] },
    {},
    /lacks groups .*: node-config-master-infra \(.*master=true, .*infra=true\)\.$/,
  ],
  [groups(), INFRA, /lacks groups .*: node-config-master \(.* and node-config-infra /],
  [{ openshift_node_groups: "a" }, {}, /must be a list of blocks/],
  [groups({}, {}, WORKERS), {}, /groups\[2\]\.name is the name of an earlier group/],
  [groups({}, { labels: "a=b" }), {}, /groups\[1\]\.labels must be a list/],
  [groups({ labels: [role("master")] }), {}, /no group with the label .*infra=true/],
  [groups({}, { labels: ["a=b"] }), {}, /lacks the label .*compute=true\. Add it, or set osm_default_node_selector/],
  [groups({}, { edits: CRIO }), {}, /CRI-O, which is not installed/],
  [{ openshift_use_crio: true, openshift_use_crio_only: true }, {}, /crio_only leaves out Docker/],
  [{ openshift_schedulable: false }, {}, /masters must take pods/],

  [{ osm_default_node_selector: "region=primary" }, {}, /osm_default_node_selector matches no node\. Use one of/],
  [{ openshift_hosted_router_selector: "region=infra" }, {}, /router_selector matches no node\./],
  [{ openshift_hosted_router_selector: role("compute") }, {}, /no node that gets the routers' traffic/],
  [{ openshift_hosted_infra_selector: "region=infra" }, {}, /infra_selector matches no node/],
  [{ openshift_registry_selector: `${role("master")},${role("infra")}` }, INFRA, /matches no node/],
  [{ openshift_logging_es_nodeselector: { a: "b" } }, { openshift3: { logging: true } }, /matches no node/],
  [{ openshift_console_nodeselector: { "node-role.kubernetes.io/master": true } }, {}, /Write "true", in quotes/],
  [{ openshift_hosted_routers: [{ selector: "type=edge" }] }, {}, /routers\[0\]\.selector matches no node/],

  [{ openshift_cloudprovider_kind: "vsphere" }, {}, /is "vsphere", but cloud is aws/],
  [
    Object.fromEntries(
      ["kind", "openstack_auth_url", "openstack_username", "openstack_tenant_id"].map((key) => [
        `openshift_cloudprovider_${key}`,
        "openstack",
      ]),
    ),
    OPENSTACK,
    /openstack_password is missing/,
  ],
  [{ [`${REGISTRY}kind`]: "s3" }, {}, /is "s3", but must be one of nfs, object/],
  [{ [`${REGISTRY}kind`]: "nfs" }, { nfs: { enabled: false } }, /storage_host is missing/],
  [{ [`${REGISTRY}kind`]: "glusterfs" }, {}, /glusterfs_ips is missing/],
  [{ [`${REGISTRY}kind`]: "openstack" }, OPENSTACK, /without that cloud provider/],
  [{ [`${REGISTRY}kind`]: "object" }, {}, /storage_provider is missing/],
  [{ [`${REGISTRY}kind`]: "object", [`${REGISTRY}provider`]: "s3", [`${REGISTRY}s3_bucket`]: "b" }, {}, /s3_region is/],
  [{ openshift_metrics_storage_kind: "nfs", openshift_metrics_storage_host: "a" }, {}, /only with .*unsupported/],
  [{ openshift_logging_storage_kind: "dynamic" }, OPENSTACK, /nothing makes volumes/],

  [{ oreg_url: "registry.redhat.io/a/${component}:${version}" }, {}, /no login for registry\.redhat\.io/],
  [
    {
      openshift_master_image_policy_config: '{"allowedRegistriesForImport": [{"domainName": "*.example.com"}]}',
      openshift_docker_insecure_registries: "r.example.net:5000",
    },
    {},
    /insecure_registries names a registry that the image policy does not allow/,
  ],
  [{ openshift_master_audit_config: "{'enabled': True}" }, {}, /is text, but not JSON/],
  [{ openshift_node_open_ports: "[]" }, {}, /must be a list of blocks/],
  [{ openshift_master_oauth_grant_method: "ask" }, {}, /auto, prompt, deny/],
  [{ template_service_broker_remove: true }, {}, /and so is template_service_broker_install/],
  [{ openshift_logging_fluentd_nodeselector: { a: "b", c: "d" } }, { openshift3: { logging: true } }, /may have one/],
  [
    { openshift_metrics_cassandra_pvc_name: "a", openshift_metrics_cassandra_replicas: "2" },
    { openshift3: { metrics: true } },
    /replicas cannot share/,
  ],
  [{ openshift_master_session_auth_secrets: [SECRET] }, {}, /two lists of the same length/],
  [
    { openshift_master_session_auth_secrets: ["CANARY"], openshift_master_session_encryption_secrets: [SECRET] },
    {},
    /^[^Y]*fewer than 32 characters\.$/,
  ],
  [{ openshift_master_ca_certificate: { certfile: "/a" } }, {}, /keyfile is missing/],
  [{ openshift_master_named_certificates: [{ certfile: "/a" }] }, {}, /no entry with a cafile/],

  [{}, logins({ ...HTPASSWD, filename: "/etc/origin/master/htpasswd" }), /filename is refused since 3\.10/],
  [{}, logins(LDAP, LDAP), /\[1\]\.name is the name of an earlier provider/],
  [{}, logins({ ...LDAP, bindDn: "a" }), /bindDn is a key .* Did you mean "bindDN"/],
  [{}, logins({ ...LDAP, mappingMethod: "first" }), /mappingMethod is "first"/],
  [{}, logins({ ...LDAP, attributes: { id: "dn" } }), /attributes\.id must be a list/],
  [{}, logins({ ...CLIENT, kind: "GoogleIdentityProvider", challenge: "true" }), /through a browser alone/],
  [{}, logins({ ...OPENID, urls: { authorize: "a" } }), /urls\.token is missing/],
])("%j with %j stops an install, and no later update", (variables, settings, message) => {
  const errors = errorsIn(checkStackFile(stackFile(given(variables, settings))).problems);
  expect(lines(errors)).toEqual([expect.stringMatching(message)]);
  expect(errors[0].untilInstalled).toBe(true);
});

test("the 53 variables of the sanity checks and the console's three are each refused", () => {
  const variables = Object.fromEntries([...REMOVED_VARIABLES.keys()].map((name) => [name, "a"]));
  expect(errorsOf(given(variables)).filter((line) => line.includes("is removed in 3.11"))).toHaveLength(56);
});

test.each([
  [{}, { baseDomain: "snip.io" }],
  [{ openshift_docker_options: "-l warn --bip=192.168.2.1/24" }, { network: { podCidr: "172.16.0.0/14" } }],
  [{ openshift_docker_options: SECRET }, { network: { podCidr: "172.16.0.0/14" } }],
  [{ openshift_use_calico: "false", openshift_use_openshift_sdn: "True", openshift_sdn_vxlan_port: "4789" }, {}],
  [{ openshift_hosted_prometheus_deploy: false }, {}],
  [{ ...groups({}, { labels: [`${role("compute")},zone=a`] }), osm_default_node_selector: "zone=a" }, {}],
  [{ ...groups({ edits: CRIO }, { edits: CRIO }), openshift_use_crio: "true", openshift_use_crio_only: true }, {}],
  [{ openshift_node_groups: SECRET, osm_default_node_selector: "zone=a" }, {}],
  [{ osm_default_node_selector: "" }, {}],
  [{ osm_default_node_selector: SECRET }, {}],
  [{ osm_default_node_selector: "failure-domain.beta.kubernetes.io/zone=us-east-1a" }, {}],
  [{ openshift_hosted_router_selector: role("master") }, {}],
  [{ openshift_console_nodeselector: { "node-role.kubernetes.io/infra": "true" } }, INFRA],
  [{ openshift_logging_storage_kind: "dynamic", [`${REGISTRY}kind`]: "nfs" }, {}],
  [{ openshift_logging_storage_kind: "dynamic", openshift_master_dynamic_provisioning_enabled: true }, OPENSTACK],
  [{ openshift_hosted_etcd_storage_kind: "nfs", openshift_hosted_etcd_storage_host: "nfs.example.com" }, {}],
  [{ openshift_master_audit_config: '{"enabled": true}', ansible_service_broker_remove: true }, {}],
  [
    {
      openshift_master_image_policy_allowed_registries_for_import: ["*.example.com"],
      openshift_docker_insecure_registries: ["r.example.com:5000"],
    },
    {},
  ],
  [{ openshift_master_ldap_ca: "text" }, logins({ ...LDAP, bind_dn: "a", mapping_method: "add" })],
  [
    { openshift_master_openid_ca: "text" },
    logins({ ...OPENID, extra_scopes: [], claims: { id: ["a"], preferred_username: ["b"] } }),
  ],
  [{}, logins({ ...CLIENT, kind: "GitLabIdentityProvider", url: "https://a", legacy: true })],
])("%j with %j would work, and passes without a word", (variables, settings) => {
  expect(lines(checkStackFile(stackFile(given(variables, settings))).problems)).toEqual([]);
});

test.each([
  [{}, logins(HTPASSWD), /^openshift3\.users is empty, so nobody can log in\./],
  [{ openshift_master_manage_htpasswd: false }, {}, /nobody can log in/],
  [{}, logins(LDAP), /needs a CA's certificate.* openshift_master_ldap_ca\.$/],
  [{ openshift_master_ldap_ca_file: "/ca.crt" }, logins(LDAP), /Put its text into openshift_master_ldap_ca/],
  [{ openshift_additional_ca: "/ca.crt" }, {}, /unless the bastion has it/],
  [{}, { network: { machineCidr: "172.17.0.0/16" } }, /Docker's bridge/],
  [{ openshift_cluster_network_cidr: "10.8.0.0/14" }, {}, /wins over network\.podCidr/],
  [{ openshift_metrics_hawkular_nodeselector: { a: "b" } }, {}, /places no pod yet, and matches no node/],
  [{ openshift_use_crio: true }, {}, /every kubelet will use Docker/],
])("%j with %j may work, and gets a warning", (variables, settings, message) => {
  expect(errorsOf(given(variables, settings))).toEqual([]);
  expect(warningsOf(given(variables, settings))).toEqual([expect.stringMatching(message)]);
});
