// The proxy settings of the bastion's downloaders. They are files, so that no password is in an environment.
import type { Plan } from "../plan";
import type { Secrets } from "../secrets";

export function renderAptConfig({ noProxy }: Plan, { proxy }: Secrets): string {
  const lines = ['DPkg::Lock::Timeout "600";', 'Acquire::Retries "3";'];
  // apt matches whole host names only, and its keys cannot hold the colons of IPv6.
  const direct = noProxy.filter((entry) => /^\w[^/:]*$/.test(entry));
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

/** The keys for dnf.conf and rhsm.conf. Each has one proxy, and Red Hat's sites are on HTTPS. */
export function redHatProxySettings({ noProxy }: Plan, { proxy }: Secrets): Record<"dnf" | "rhsm", object> {
  const given = proxy.https ?? proxy.http;
  const url = given && !noProxy.includes("*") ? new URL(given) : undefined;
  const [user, password] = [url?.username ?? "", url?.password ?? ""].map(decodeURIComponent);
  const scheme = url?.protocol.slice(0, -1) ?? "http";
  const port = url ? url.port || (scheme === "http" ? "80" : "443") : "";
  // rhsm.conf gives the percent sign a meaning.
  const literal = (text: string = ""): string => text.replaceAll("%", "%%");
  return {
    dnf: { proxy: url ? `${scheme}://${url.hostname}:${port}` : "", proxy_username: user, proxy_password: password },
    rhsm: {
      proxy_scheme: scheme,
      proxy_hostname: url?.hostname ?? "",
      proxy_port: port,
      proxy_user: literal(user),
      proxy_password: literal(password),
      no_proxy: noProxy.join(","),
    },
  };
}

/** For micromamba and pip, by path in root's home. JSON is YAML. */
export function renderPythonConfigs({ noProxy }: Plan, { proxy }: Secrets): Record<string, string> {
  const used = noProxy.includes("*") ? {} : proxy;
  return {
    ".mambarc": JSON.stringify({ proxy_servers: used }),
    ".pip/pip.conf": `[global]\n${used.https ? `proxy = ${used.https}\n` : ""}`,
  };
}
