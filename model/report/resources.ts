// What each of a preview's resources is to the cluster, whichever cloud it is on.
import { isDeepStrictEqual } from "node:util";
import { byName } from "./runs";
import type { Preview, Step } from "./preview";

/** In the order in which a report names them. */
const KINDS = {
  machine: /^(aws:ec2|gcp:compute|openstack:compute)\/instance:/,
  power: /:InstanceState$/,
  volume: /^(aws:ebs\/volume|gcp:compute\/disk|openstack:blockstorage\/volume):/,
  attachment: /:(VolumeAttachment|VolumeAttach|AttachedDisk)$/,
  address: /:(NetworkInterface|Eip|Address|GlobalAddress|Port|FloatingIp)$/,
  rule: /:(SecurityGroup(In|E)gressRule|Firewall|RegionNetworkFirewallPolicyRule|SecurityPolicy|SecGroupRule)$/,
  member: /:(TargetGroupAttachment|NetworkEndpoint|Member)$/,
  record: /^(aws:route53|gcp:dns|openstack:dns)\//,
  /** What the machines of a pool share. */
  shared: /^aws:iam\/|:(ServerGroup|Flavor|FlavorAccess|Image)$/,
  key: /:(PrivateKey|RandomPassword|SelfSignedCert|CertRequest|LocallySignedCert)$/,
  /** It is known by its parent. */
  step: /^shiftyard:index:RemoteStep\$command:/,
  local: /^command:local:Command$/,
  /** It changes nothing by itself. */
  bookkeeping: /^(pulumi|shiftyard):|:RandomId$/,
};

export type Kind = keyof typeof KINDS | "other";
export type Action = "create" | "update" | "replace" | "delete" | "import";

export interface Resource {
  action: Action;
  kind: Kind;
  type: string;
  /** As in Pulumi's state. */
  fullName: string;
  /** Without the cluster's name in front. */
  name: string;
  /** The machine that it is, or belongs to. */
  machine?: string;
  /** Whether the state has it, and the cloud has lost it. */
  lost: boolean;
  /** Whether a delete leaves it in the cloud. */
  retained: boolean;
  /** The top-level inputs that differ. */
  changed: string[];
  /** Outputs and inputs before, and inputs after. */
  was: Record<string, unknown>;
  willBe: Record<string, unknown>;
}

const ACTIONS: Record<string, Action> = {
  create: "create",
  "create-replacement": "create",
  update: "update",
  delete: "delete",
  "delete-replaced": "delete",
  import: "import",
};

const OF_A_MACHINE: Kind[] = ["machine", "power", "volume", "attachment", "address", "member", "record", "local"];
const MACHINE = /^(bastion|standby|bootstrap|host|[a-z][a-z\d]*-\d+)(?=$|-)/;

/** An operation that is not known here counts as a replacement. */
export function resourcesOf({ steps, refreshed }: Preview, cluster: string = ""): Resource[] {
  const resources = steps.map((step): Resource => {
    const [, , types = "", ...rest] = step.urn.split("::");
    const [type, fullName] = [types.replace(/.*\$/, ""), rest.join("::")];
    const name = fullName.startsWith(`${cluster}-`) ? fullName.slice(cluster.length + 1) : fullName;
    const spelling = /shiftyard:index:RemoteStep\$command:[^$]*$/.exec(types)?.[0] ?? type;
    const [kind = "other"] = Object.entries(KINDS).find(([, pattern]) => pattern.test(spelling)) ?? [];
    const action = ACTIONS[step.op] ?? "replace";
    return {
      ...{ action, kind: kind as Kind, type, fullName, name },
      machine: OF_A_MACHINE.includes(kind as Kind) ? MACHINE.exec(name)?.[0] : undefined,
      lost: action === "create" && refreshed.has(step.urn),
      retained: step.oldState?.retainOnDelete ?? false,
      changed: changedInputs(step),
      was: { ...step.oldState?.inputs, ...step.oldState?.outputs },
      willBe: step.newState?.inputs ?? {},
    };
  });
  const order = Object.keys(KINDS);
  return resources.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind) || byName(a.name, b.name));
}

/** Beside what was edited, a provider may list what it has merely filled in. */
function changedInputs({ oldState, newState, diffReasons }: Step): string[] {
  const reasons = [...new Set(diffReasons?.map((path) => path.replace(/[.[].*/, "")))];
  const [from, to] = [oldState?.inputs ?? {}, newState?.inputs ?? {}];
  const edited = Object.keys({ ...from, ...to }).filter((key) => !isDeepStrictEqual(from[key], to[key]));
  const noise = (key: string): boolean => key === "schedulerHints" && !edited.includes(key);
  return reasons.length > 0 ? reasons.filter((key) => !noise(key)) : edited.filter((key) => !key.startsWith("__"));
}
