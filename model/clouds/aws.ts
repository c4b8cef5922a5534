import type { CloudProfile } from ".";
import { awsRules, zoneCount } from "./aws-rules";

export const aws: CloudProfile = {
  rules: awsRules,
  defaultSize({ architecture, masters }, role) {
    const family = architecture === "arm64" ? "m6g" : "m6i";
    if (role === "bastion") return `${family}.large`;
    return `${family}.${role === "master" && masters.count === 1 ? "2xlarge" : "xlarge"}`;
  },
  defaultVolumeType: "gp3",
  zoneCount,
  existingNetwork: ({ aws: { privateSubnets, publicSubnet } }) =>
    privateSubnets && [publicSubnet, ...privateSubnets].join(", "),
  noProxy: ["169.254.169.254", ".ec2.internal", ".compute.internal"],
};
