// Previews of kinds that the lab cannot make, in the shape of those that it does.
import { withoutSecrets } from "../../model/config/secret-settings";
import { MINIMAL, pullSecret } from "./stacks";

const TYPES = {
  machine: "aws:ec2/instance:Instance",
  server: "openstack:compute/instance:Instance",
  volume: "aws:ebs/volume:Volume",
  attachment: "aws:ec2/volumeAttachment:VolumeAttachment",
  rule: "aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule",
  step: "shiftyard:index:RemoteStep$command:local:Command",
  random: "random:index/randomId:RandomId",
};

const MACHINES = ["bastion", "master-0", "master-1", "master-2", "worker-0", "worker-1"];

export function step(op, kind, name, more = {}) {
  return { op, urn: `urn:pulumi:prod::shiftyard::shiftyard:index:Part$${TYPES[kind] ?? kind}::ocp-${name}`, ...more };
}

/** `from` and `to` are the settings before and after, beside the minimal ones. */
export function preview(steps, { from = {}, to = from, outputs = {}, first = [], ...more } = {}) {
  const config = Object.entries({ ...MINIMAL, pullSecret: "[secret]", ...to })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [`shiftyard:${key}`, typeof value === "string" ? value : JSON.stringify(value)]);
  const settingsRecord = withoutSecrets({ ...MINIMAL, pullSecret: pullSecret("me:old"), ...from }, () => false);
  const stack = {
    op: "same",
    urn: "urn:pulumi:prod::shiftyard::pulumi:pulumi:Stack::shiftyard-prod",
    oldState: {
      outputs: { machines: MACHINES.map((name) => ({ name })), nfsVolumeId: "v", settingsRecord, ...outputs },
    },
  };
  return {
    config: Object.fromEntries(config),
    steps: [...first, stack, ...steps],
    changeSummary: { same: 9 },
    ...more,
  };
}
