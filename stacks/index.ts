// The library's entry: all that `require("shiftyard")` gives.
export * from "../components";
export type { Inputs } from "../components/outputs";
export { OpenShiftCluster, type OpenShiftClusterArgs } from "./cluster";
export type { ClusterOutputs, ClusterParts } from "./output-types";
export { program } from "./program";
export type { ClusterTransforms } from "./scope";
export type { Settings } from "./settings";
