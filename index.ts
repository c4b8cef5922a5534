import { readConfig } from "./stacks/config";
import { nested } from "./stacks/nested";
import { openshift4 } from "./stacks/openshift4";

export = async (): Promise<object> => {
  const config = readConfig();
  return config.kind === "nested" ? nested(config) : openshift4(config);
};
