import { readConfig } from "./stacks/config";
import { nested } from "./stacks/nested";
import { openshift3 } from "./stacks/openshift3";
import { openshift4 } from "./stacks/openshift4";

export = async (): Promise<object> => {
  const config = readConfig();
  if (config.kind === "nested") return nested(config);
  return config.version.major === 3 ? openshift3(config) : openshift4(config);
};
