// What the path of a file of variables tells Ansible: whose they are, and whether the file is read at all.

export const VARS_FOLDERS = ["group_vars", "host_vars"];

/** Of a folder or file with a group's or a host's name and one of these, Ansible reads only the first. */
const EXTENSIONS = ["", ".yml", ".yaml", ".json"];

/** A file with such a name is taken for that group's even when it was copied out of group_vars. */
const USUAL_GROUPS = ["all", "OSEv3", "masters", "nodes", "etcd"];

export interface VarsFile {
  of: "group" | "host";
  /** The name of the group or the host. */
  owner: string;
  /** The path of the owner's file or folder, without an extension. */
  stem: string;
  /** The place of that extension in Ansible's search. */
  choice: number;
  /** The path below the owner's folder, if the file is in one. */
  below: string[];
}

export function isInVarsFolder(path: string[]): boolean {
  return folderIndexOf(path) >= 0;
}

/** `path` is absolute, and split into its names. */
export function varsFileAt(path: string[]): VarsFile | undefined {
  const folder = folderIndexOf(path);
  const [entry = "", ...below] = folder < 0 ? path.slice(-1) : path.slice(folder + 1);
  const choice = EXTENSIONS.findLastIndex((extension) => entry.endsWith(extension));
  const owner = entry.slice(0, entry.length - (EXTENSIONS[choice] ?? "").length);
  if (folder < 0 && !USUAL_GROUPS.includes(owner)) return undefined;
  const stem = [...path.slice(0, -1 - below.length), owner].join("/");
  return { of: path[folder] === "host_vars" ? "host" : "group", owner, stem, choice, below };
}

/** Ansible passes over hidden files, backups, and in an owner's folder whatever has another extension. */
export function isPassedOver({ owner, below }: VarsFile): boolean {
  const isOdd = (name: string, index: number): boolean => {
    const extension = /\.[^.]*$/.exec(name)?.[0] ?? "";
    return index === below.length - 1 ? !EXTENSIONS.includes(extension) : extension !== "";
  };
  return [owner, ...below].some((name) => /^\.|~$/.test(name)) || below.some(isOdd);
}

function folderIndexOf(path: string[]): number {
  return path.slice(0, -1).findLastIndex((name) => VARS_FOLDERS.includes(name));
}
