// openshift-ansible for 3.11: an inventory, or the variable files of its OpenStack provisioner.
import { KNOWN_NAMES } from "../openshift3/known-variables";
import { countHosts } from "./hosts";
import { resolveTemplates } from "./jinja";
import { files } from "./playbooks/files";
import { finishLogins, logins } from "./playbooks/logins";
import { finishNetwork, network, otherPlugins } from "./playbooks/network";
import { finishNodes, nodes } from "./playbooks/nodes";
import { finishProduct, product } from "./playbooks/product";
import { otherSelectors, selectors } from "./playbooks/selectors";
import { cloudProvider, finishCloudProvider, storageFamilies } from "./playbooks/storage";
import { known, passedOn } from "./playbooks/variables";
import { finishProvisioner, PREFIX, provisionerDefaults, provisionerMappings } from "./provisioner";
import type { System } from "./system";

const isProvisioned = (names: string[]): boolean => names.some((name) => Object.hasOwn(provisionerMappings, name));

export const openshiftAnsible: System = {
  title: "openshift-ansible",
  mappings: {
    ...provisionerMappings,
    ...nodes,
    ...selectors,
    ...product,
    ...cloudProvider,
    ...network,
    ...logins,
    ...files,
  },
  families: [
    otherPlugins,
    {
      about: "Every other `openshift_openstack_*`",
      has: known(RegExp(`^${PREFIX}`)),
      mapping: { why: "It belongs to the provisioner, whose work Pulumi does." },
    },
    {
      about: "Ansible's own, such as `ansible_user`",
      has: (name) => /^ansible_(?!service_broker)/.test(name),
      mapping: { why: "shiftyard reaches the machines with its own account and key." },
    },
    ...storageFamilies,
    otherSelectors,
    { about: "Every other variable that openshift-ansible names", has: known(/^/), mapping: passedOn },
  ],
  names: KNOWN_NAMES,
  unknown: " If the playbooks need it, add it to openshift3.variables.",
  prepare(variables, sources) {
    const counted = countHosts(sources.flatMap(({ groups = [] }) => groups));
    return { variables: resolveTemplates([...variables, ...counted.variables]), skipped: counted.skipped };
  },
  defaults: (names) => ({ ...(isProvisioned(names) && provisionerDefaults), openshift_enable_service_catalog: true }),
  finish(draft) {
    if (draft.has(`${PREFIX}num_masters`)) finishProvisioner(draft);
    else if (draft.get("cloud") === "openstack") draft.need("openstack.externalNetwork");
    draft.need("masters.count", "The files list no masters.");
    finishCloudProvider(draft);
    return [
      "A stack builds new machines, named master-0, worker-0 and so on. It takes over no host.",
      ...finishNodes(draft),
      ...finishProduct(draft),
      ...finishNetwork(draft),
      ...finishLogins(draft),
    ];
  },
};
