// Settings that the installer takes, and that shiftyard must not refuse.
import { load } from "js-yaml";
import { planAndRender } from "../../../../model/render";
import { renderAptConfig } from "../../../../model/render/proxy";
import { secretsOf } from "../../../../model/secrets";
import { one } from "../../../support/overrides";
import { configOf, errorsOf, planOf, pullSecret, V3, warningsOf } from "../../../support/stacks";

describe("proxy.noProxy", () => {
  const URLS = { http: "http://proxy.example.com:3128", https: "http://proxy.example.com:3128" };
  const proxy = { ...URLS, noProxy: "localhost,127.0.0.1,::1,FD00::/8,fd12::7,.example.com,198.51.100.7/24" };

  test("takes IPv6, and a network by any address in it", () => {
    const { files } = planAndRender(configOf({ proxy }));
    expect(load(files["install-config.yaml"]).proxy.noProxy).toMatch(
      /,::1,fd00::\/8,fd12::7,\.example\.com,198\.51\.100\.0\/24$/,
    );
    expect(planAndRender(configOf({ ...V3, proxy })).files["inventory.yaml"]).toContain(",::1,fd00::/8,");
  });

  test("keeps IPv6 from the firewall and from apt", () => {
    const { egress } = planOf({ proxy: { onBastion: true, noProxy: proxy.noProxy } });
    expect(egress).toContain("198.51.100.0/24");
    expect(egress.join()).not.toContain(":");
    const apt = renderAptConfig(planOf({ proxy }), secretsOf(configOf({ proxy })));
    expect(apt).toContain('::localhost "DIRECT"');
    expect(apt).not.toContain("fd12");
  });

  test.each(["[::1]", "fe80::1%eth0", "fd00::/129", "example.com:8080", "https://example.com", "10.0.0.0/33", "10.*"])(
    "refuses %s, as the installer does",
    (entry) => expect(errorsOf({ proxy: { ...URLS, noProxy: [entry] } })).toEqual(one(/^proxy\.noProxy\[0\] is /)),
  );
});

test("a mirror that asks for no login is only warned of", () => {
  const settings = { mirror: { repository: "registry.example.com/ocp" }, pullSecret: pullSecret("a:b") };
  expect(errorsOf(settings)).toEqual([]);
  expect(warningsOf(settings)).toContainEqual(expect.stringMatching(/^pullSecret has no login for the mirror/));
});

test("the services fit a /25, and no less", () => {
  expect(errorsOf({ network: { serviceCidr: "172.30.0.0/25" } })).toEqual([]);
  expect(errorsOf({ network: { serviceCidr: "172.30.0.0/26" } })).toEqual(one(/from \/12 to \/25/));
});

test("an SSH key may be on a FIDO token", () => {
  const type = "sk-ssh-ed25519@openssh.com";
  const field = (bytes) => Buffer.concat([Buffer.from([0, 0, 0, bytes.length]), Buffer.from(bytes)]);
  const body = Buffer.concat([type, Buffer.alloc(32, 7), "ssh:"].map(field)).toString("base64");
  const key = `${type} ${body} someone`;
  expect(configOf({ ssh: { authorizedKeys: [key] } }).ssh.authorizedKeys).toEqual([key]);
  expect(errorsOf({ ssh: { authorizedKeys: [`${type} ${body.slice(0, 60)}`] } })).toEqual(one(/not an SSH public key/));
});
