// The chosen cloud's own rules, and those that refuse the settings of the other clouds.
import { CLOUD_NAMES, CLOUDS, profileOf, PROFILES } from "../clouds";
import type { CommonConfig } from "../config/common";
import { absent, type PathIn } from "../config/rule";
import type { Config } from "../config/schema";
import type { Rule, SettingPath } from "./rule";

export function cloudRules(config: Config): Rule[] {
  const { rules, extraKeys = [] } = profileOf(config);
  const refuse = (path: SettingPath, titles: string[]): Rule =>
    absent(path, `is for ${titles.join(" and ")}, but cloud is ${config.cloud}. Remove it.`);
  const titlesWith = (path: PathIn<CommonConfig>): string[] =>
    PROFILES.filter((profile) => profile.extraKeys?.includes(path)).map(({ title }) => title);

  const allExtraKeys = new Set(PROFILES.flatMap((profile) => profile.extraKeys ?? []));
  const foreignKeys = [...allExtraKeys].filter((path) => !extraKeys.includes(path));
  const foreignBlocks = CLOUD_NAMES.filter((name) => name !== config.cloud);
  return [
    ...rules,
    ...foreignKeys.map((path) => refuse(path, titlesWith(path))),
    ...foreignBlocks.map((name) => refuse(name, [CLOUDS[name].title])),
  ];
}
