// The settings of a stack, held against its file. Pulumi hands a program 83, and only the file shows that it was 0123.
import { existsSync } from "node:fs";
import * as pulumi from "@pulumi/pulumi";
import { findProjectFile, openProject, readPulumiText, stackFileOf } from "../io/pulumi-project";
import { misreadOnArrival } from "../model/config/misread";
import { ownSettings, type OwnSettings } from "../model/config/namespace";
import { UnreadableFile, type Readings } from "../model/config/pulumi-file";
import { settingsInFiles } from "../model/config/stack-file";

const NOTHING: Readings = { written: {}, read: {} };

export function stackSettings(): OwnSettings {
  const { settings, problems } = ownSettings(pulumi.runtime.allConfig());
  const { misread, problems: doubts } = misreadOnArrival(settings, visibleSettings());
  return { settings, misread, problems: [...problems, ...doubts] };
}

/** Pulumi may have had its config from elsewhere, so a file that cannot be read here stops nothing. */
function visibleSettings(): Readings {
  try {
    const projectFile = findProjectFile(pulumi.getRootDirectory());
    const project = projectFile === undefined ? undefined : openProject(projectFile);
    if (project?.name !== pulumi.getProject()) return NOTHING;
    const file = stackFileOf(project, pulumi.getStack());
    return settingsInFiles(existsSync(file) ? readPulumiText(file) : "", project);
  } catch (error) {
    if (error instanceof UnreadableFile || (error instanceof Error && "syscall" in error)) return NOTHING;
    throw error;
  }
}
