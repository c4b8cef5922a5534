// The components, and what another Pulumi program needs to use them.
export { checkSettings } from "../model/config/check";
export { planNested, type NestedPlan } from "../model/nested/plan";
export { planCluster, machinesOf, type Plan } from "../model/plan";
export { secretsOf, type Secrets } from "../model/secrets";
export { Bastion, type BastionArgs } from "./bastion";
export type { Transforms } from "./children";
export { openCloud } from "./clouds";
export type { Cloud } from "./clouds/cloud";
export { DataVolumes, type DataVolumesArgs } from "./data-volumes";
export { DnsRecords, vetDnsUpdates, type DnsRecordsArgs } from "./dns-records";
export { NestedHost, type NestedHostArgs } from "./nested-host";
export { Network, type NetworkArgs } from "./network";
export { NfsVolume, vetVolume, type NfsVolumeArgs } from "./nfs-volume";
export { NodeImage, type NodeImageArgs } from "./node-image";
export { NodePool, type NodePoolArgs } from "./node-pool";
export { refuseAny } from "./refusal";
export { RemoteStep, type RemoteStepArgs } from "./remote-step";
export { SshKeys } from "./ssh-keys";
