import { errorsOf, warningsOf } from "./stacks";

const stackWith = (overrides, version = "4.21.9", more = {}) => ({
  version,
  ...more,
  install: { overrides, ...more.install },
});

export const overrideErrors = (...given) => errorsOf(stackWith(...given));
export const overrideWarnings = (...given) => warningsOf(stackWith(...given));

export const one = (pattern) => [expect.stringMatching(pattern)];
