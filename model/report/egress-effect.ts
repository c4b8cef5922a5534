// What it does to the nodes that the cluster follows an edit of `proxy` or `trustBundle`.
import { MASK } from "../config/values";
import { editsOf, type Edited } from "./edits";
import type { Effect } from "./effect";
import type { Resource } from "./resources";

const PROXY = ["proxy.http", "proxy.https", "proxy.noProxy"];

/** For an update that runs the step `configure`. */
export function egressEffect(edited: Edited, all: Resource[]): Effect | undefined {
  const level = "disruptive";
  // The machine network is among what the nodes reach without the proxy.
  const { onBastion, http, https } = edited.before?.proxy ?? {};
  const hasProxy = [onBastion, http, https].some(Boolean);
  const settings = [...PROXY, ...(hasProxy ? ["network.machineCidr"] : [])];
  if (editsOf(edited, settings).length > 0) {
    return { level, says: "restarts each node in turn, for {}", name: "its new proxy", settings };
  }
  if (editsOf(edited, ["trustBundle"]).length > 0) {
    const says = "restarts CRI-O on each node in turn, or on older releases the node, for {}";
    return { level, says, name: "its new trust bundle", settings: ["trustBundle"] };
  }
  // An edit of a secret does not show, but one of the proxy's would run the step `prepare` too.
  const isSecret = [http, https].some((url) => url?.toLowerCase().includes(MASK.toLowerCase()));
  if (isSecret && all.some(({ kind, name }) => kind === "step" && name === "prepare")) {
    const says = "restarts each node in turn, if {} has changed";
    return { level, says, name: "the proxy's secret URL", settings: PROXY, because: "unseen" };
  }
  return undefined;
}
