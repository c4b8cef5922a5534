// The user's own additions to the install.
import * as z from "zod";
import { fixed } from "./fixed";
import { overrides } from "./overrides";
import * as is from "./values";

export const installSettings = z
  .strictObject({
    manifests: is
      .list(is.word, 100, /\r?\n/)
      .optional()
      .describe("Files, or folders of files, with objects that the installer needs. For others, see `manifests`.")
      .apply(fixed("install")),
    overrides: overrides.optional().describe("Merged into install-config.yaml.").apply(fixed("install")),
  })
  .prefault({});
