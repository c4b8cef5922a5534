// What ocp4-upi-powervm sets on every node.
import { FILL_IN } from "../../config/values";
import type { Draft } from "../draft";
import { converted, each, onlyIf, switchFor, under, type Carried, type Mappings } from "../system";

const sysctls = onlyIf(
  (draft) => draft.isOn("sysctl_tuned_options") && draft.value("sysctl_options") !== undefined,
  "Tuning needs both sysctl_tuned_options and sysctl_options.",
  converted("nodes.sysctls", sysctlsOf),
);

const luks: Carried = {
  to: "nodes.luks.tang",
  carry(draft) {
    if (!draft.isOn("luks_compliant")) return "luks_compliant is off.";
    const servers = draft.blocks("luks_config").map(({ url, thumbprint }) => ({
      url: url || FILL_IN,
      thumbprint: thumbprint || FILL_IN,
    }));
    draft.set("nodes.luks.tang", servers.length > 0 ? servers : [{ url: FILL_IN, thumbprint: FILL_IN }]);
    return servers.length > 0
      ? undefined
      : "Without luks_config nothing was encrypted. To keep that, remove nodes.luks.";
  },
};

export const nodes: Mappings = {
  ...each(
    "rhcos_pre_kernel_options rhcos_kernel_options",
    converted("nodes.kernelArguments", (draft) =>
      ["rhcos_pre_kernel_options", "rhcos_kernel_options"].flatMap((name) => draft.list(name)),
    ),
  ),
  ...each("sysctl_tuned_options sysctl_options", sysctls),
  match_array: { why: "nodes.sysctls holds for every node. For some of them, put a Tuned into install.manifests." },
  ...each("chrony_config chrony_config_servers", {
    to: "nodes.timeServers",
    carry(draft) {
      if (!draft.isOn("chrony_config")) return "chrony_config is off.";
      const servers = draft.blocks("chrony_config_servers").map(({ server }) => server ?? FILL_IN);
      draft.set("nodes.timeServers", servers.length > 0 ? servers : ["bastion"]);
      return servers.length > 0 ? "The servers' options are left out." : undefined;
    },
  }),
  fips_compliant: switchFor("nodes.fips"),
  ...each("secure_named secure_http secure_nfs", { why: "The bastion's firewall decides who reaches its services." }),
  ...each("luks_compliant luks_config", luks),
  ...under(
    "luks_",
    each("filesystem_device format wipe_filesystem device label options wipe_volume name", {
      why: "nodes.luks encrypts the root disk in one fixed way.",
    }),
  ),
  kdump_enable: switchFor("nodes.kdump"),
  ...under(
    "kdump_",
    each("kexec_args img log_path crash_kernel_memory commandline_remove commandline_append", {
      why: "nodes.kdump has fixed options. For others, put a MachineConfig into install.manifests.",
    }),
  ),
};

function sysctlsOf(draft: Draft): Record<string, string> {
  const pairs = draft.list("sysctl_options").map((option): [string, string] => {
    const [, name, value] = (typeof option === "string" && /^([^=]+)=(.*)$/.exec(option)) || [];
    return [name?.trim() ?? draft.refuse("sysctl_options", "must list texts such as NAME=VALUE"), value?.trim() ?? ""];
  });
  return Object.fromEntries(pairs);
}

export function nodeDifferences(draft: Draft): string[] {
  const wasNarrowed = draft.get("nodes.sysctls") && draft.value("match_array");
  return wasNarrowed ? ["nodes.sysctls holds for every node, and not only for those that match_array chose."] : [];
}
