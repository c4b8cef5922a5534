import * as z from "zod";
import type { ReportProfile } from "../profile";

export const awsReport: ReportProfile = {
  provider: "aws",
  types: {
    machine: /^aws:ec2\/instance:/,
    power: /:InstanceState$/,
    volume: /^aws:ebs\/volume:/,
    attachment: /:VolumeAttachment$/,
    address: /:(NetworkInterface|Eip)$/,
    rule: /:SecurityGroup(In|E)gressRule$/,
    member: /:TargetGroupAttachment$/,
    record: /^aws:route53\//,
    shared: /^aws:iam\//,
  },
  tagInputs: ["tags", "tagsAll"],
  optionInputs: { securityGroups: "securityGroups", iamInstanceProfile: "instanceProfile" },
  sizeInputs: ["instanceType"],
  power: { input: "state", stopped: "stopped" },
  sizeOf: ({ instanceType }, planned) => instanceType ?? planned,
  rootDiskGb: z
    .object({ rootBlockDevice: z.object({ volumeSize: z.number() }) })
    .transform(({ rootBlockDevice }) => rootBlockDevice.volumeSize),
  addressSettings: ["aws.publicNodes"],
  otherSettings: ["aws.privateSubnets", "aws.balancerSubnets"],
};
