import { readConfig } from "./config";
import { nested } from "./nested";
import { openshift3 } from "./openshift3";
import { openshift4 } from "./openshift4";
import { skipBookkeepingTraces } from "./stack-traces";
import { StateStore } from "./state";

/** Builds what the stack file describes, and returns the stack's outputs. */
export async function program(): Promise<object> {
  skipBookkeepingTraces();
  const { config, settingsRecord } = readConfig();
  const build = config.kind === "nested" ? nested : config.version.major === 3 ? openshift3 : openshift4;
  const store = await StateStore.open();
  const outputs = await build(config, store);
  // The next report must still show the edits that a partial update has not applied.
  return { ...outputs, settingsRecord: store.isPartial ? store.settingsRecord : settingsRecord };
}
