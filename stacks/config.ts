import * as pulumi from "@pulumi/pulumi";
import { refuseAny } from "../components/refusal";
import { checkSettings } from "../model/config/check";
import { NAMESPACE, ownSettingsFromTexts } from "../model/config/namespace";
import type { Settings } from "../model/config/paths";
import type { Config } from "../model/config/schema";
import { withoutSecrets } from "../model/config/secret-settings";

/** The SDK has this, and leaves it out of its types. */
const { isConfigSecret } = pulumi.runtime as unknown as { isConfigSecret: (key: string) => boolean };

/**
 * The stack's config after the same checks as `shiftyard check`, and with the secrets readable. `settingsRecord` has
 * none. As an output, it tells the next report which settings were edited.
 */
export function readConfig(): { config: Config; settingsRecord: Settings } {
  const own = ownSettingsFromTexts(pulumi.runtime.allConfig());
  const settingsRecord = withoutSecrets(own.settings, (key) => isConfigSecret(`${NAMESPACE}:${key}`));
  const { config, problems } = checkSettings(own);
  refuseAny(problems);
  return { config: config as Config, settingsRecord };
}
