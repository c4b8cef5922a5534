import { readConfig } from "./stacks/config";
import { openshift4 } from "./stacks/openshift4";

export = async (): Promise<object> => openshift4(readConfig());
