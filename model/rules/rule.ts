import type { PathIn, RuleFor } from "../config/rule";
import type { Config } from "../config/schema";

export type SettingPath = PathIn<Config>;

export type Rule = RuleFor<Config>;
