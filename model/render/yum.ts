// The repositories of an origin cluster's machines. Those that CentOS 7 comes with are gone.
import type { OpenShift3Plan } from "../openshift3/plan";

const KEYS = "file:///etc/pki/rpm-gpg/RPM-GPG-KEY-CentOS";

export function renderRepositories({ openshift3: { centosUrl, originUrl }, noProxy }: OpenShift3Plan): string {
  const section = (id: string, url: string, key: string): string => {
    const host = `.${new URL(url).hostname}`;
    // yum has no list of exceptions to its proxy.
    const direct = noProxy.some((entry) => entry === "*" || host.endsWith(entry.replace(/^\.?/, ".")));
    return `[${id}]\nname=${id}\nbaseurl=${url}/\ngpgcheck=1\ngpgkey=${KEYS}-${key}\n${direct ? "proxy=_none_\n" : ""}`;
  };
  return [
    "# Written by shiftyard. Changes are overwritten.",
    ...Object.entries({ base: "os", updates: "updates", extras: "extras" }).map(([id, folder]) =>
      section(id, `${centosUrl}/${folder}/x86_64`, "7"),
    ),
    section("openshift-origin311", originUrl, "SIG-PaaS"),
  ].join("\n");
}
