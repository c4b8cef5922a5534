export { planCluster, SAMPLE_NETWORK } from "./cluster";
export { withClusterAddress } from "./cluster-address";
export * from "./queries";
export type * from "./types";
