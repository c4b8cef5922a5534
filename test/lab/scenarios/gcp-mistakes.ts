import { google } from "../support/google";
import { leftovers } from "../support/machines";

export function mistakes(stack) {
  test("what the project lacks is reported together in the preview, and so is a record that would be overwritten", async () => {
    const records = [{ name: "api.ocp.example.com.", type: "A", ttl: 60, rrdatas: ["192.0.2.200"] }];
    const change = (body) => google("dns", "managedZones/example-com/changes", body);
    await change({ additions: records });
    const settings = {
      workers: { size: "n2-standard-6" },
      bastion: { image: "projects/debian-cloud/global/images/family/debain-12" },
      gcp: { subnet: "missing" },
      network: { machineCidr: "10.20.0.0/24" },
    };
    const { failed, output } = await stack.with(settings, () => stack.attempt(["preview"]));
    await change({ deletions: records });
    expect([failed, await leftovers()]).toEqual([true, []]);
    expect(output).toMatch(/workers\.size +is n2-standard-6, which us-central1-. does not offer/);
    expect(output).toMatch(/gcp\.subnet +is missing, but this project has no such subnet in us-central1/);
    expect(output).toMatch(/bastion\.image is \S+debain-12, which does not exist/);
    expect(output).toMatch(/dns\.publicZone .* api\.ocp\.example\.com points to 192\.0\.2\.200 already/);
  });
}
