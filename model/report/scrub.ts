// Pulumi blanks encrypted settings out of its messages. It does not know those that a stack file has in plain text.
import { ownSettings } from "../config/namespace";
import { secretSettingsIn } from "../config/secret-settings";
import { secretsIn } from "../config/find-secrets";
import { HIDDEN, type Preview } from "./preview";

const SHAPES = [/(?<=:\/\/)[^\s/]*(?=@)/g, /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(-----END [A-Z ]*-----|$)/g];

export function scrubber({ config }: Pick<Preview, "config">): (text: string) => string {
  const { settings } = ownSettings(config);
  const values = [
    ...secretSettingsIn(settings).flatMap(({ value, isSecret }) =>
      typeof value === "string" && isSecret(value) ? value : [],
    ),
    ...secretsIn(settings.openshift3).map(({ secret }) => secret),
  ];
  const logins = values.flatMap((value) => value.match(/(?<="auth"\s*:\s*")[^"]+/g) ?? []);
  const secrets = [...values, ...logins].filter(Boolean).sort((a, b) => b.length - a.length);
  return (text) => [...secrets, ...SHAPES].reduce<string>((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}
