import { dirname } from "node:path";

/** The folder with ansible/, examples/ and dist/. The package finds itself by name, from its source or from its build. */
export const PACKAGE_ROOT = dirname(require.resolve("shiftyard/package.json"));
