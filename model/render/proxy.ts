// The proxy settings of the bastion's two downloaders. They are files, so that no password is in an environment.
import type { Plan } from "../plan";
import type { Secrets } from "../secrets";

export function renderAptConfig({ noProxy }: Plan, { proxy }: Secrets): string {
  const lines = ['DPkg::Lock::Timeout "600";', 'Acquire::Retries "3";'];
  // apt matches whole host names only.
  const direct = noProxy.filter((entry) => /^\w[^/]*$/.test(entry));
  for (const scheme of direct.length > 0 ? (["http", "https"] as const) : []) {
    // Without a line of its own, HTTPS would go through the proxy for HTTP.
    lines.push(`Acquire::${scheme}::Proxy "${proxy[scheme] ?? "DIRECT"}";`);
    lines.push(...direct.map((host) => `Acquire::${scheme}::Proxy::${host} "DIRECT";`));
  }
  return `${lines.join("\n")}\n`;
}

/** curl has one proxy setting, so there is a file for each scheme. */
export function renderCurlConfig({ noProxy }: Plan, { proxy }: Secrets, scheme: "http" | "https"): string {
  const lines = ["silent", "show-error", "connect-timeout = 15", "speed-limit = 1000", "speed-time = 60"];
  if (proxy[scheme]) lines.push(`proxy = "${proxy[scheme]}"`, `noproxy = "${noProxy.join(",")}"`);
  return `${lines.join("\n")}\n`;
}
