import { setFault } from "../../../lab/faults";
import { leftovers } from "../support/machines";

export function mistakes(stack) {
  const refusal = async (settings) => {
    const { failed, output } = await stack.with(settings, () => stack.attempt(["preview"]));
    expect([failed, await leftovers()]).toEqual([true, []]);
    return output.slice(output.indexOf("Diagnostics:"));
  };

  test("mistyped names are reported together in the preview, with what is available", async () => {
    const output = await refusal({
      masters: { size: "m1.xlarg" },
      workers: { size: "diskless", zones: ["az4"] },
      bastion: { image: "debian12" },
      nfs: { type: "gol" },
      dns: { publicZone: "ocp.example.com" },
      openstack: { externalNetwork: "pubic" },
    });
    expect(output).toMatch(/masters\.size +is "m1\.xlarg", .*: diskless, m1\.2xlarge, .*Did you mean "m1\.xlarge"/);
    expect(output).toMatch(/bastion\.image +is "debian12", .*images are: centos-7, debian-12, debian-12-newer/);
    expect(output).toMatch(/nfs\.type +is "gol", .*volume types are: .*gold, silver/);
    expect(output).toMatch(/openstack\.externalNetwork +is "pubic", .*external networks are: public\./);
    expect(output).toMatch(/workers\.zones +is "az4", .*zones are: az1, az2, az3/);
    expect(output).toMatch(/workers\.size +is diskless, which has no disk/);
    expect(output).toMatch(/dns\.publicZone .*zones in Designate are: example\.com/);
  });

  test("a catalogue without volumev3, and an Octavia without amphora, are refused with the ways out", async () => {
    const set = (present) => ["no-volumev3", "no-amphora"].forEach((fault) => setFault(fault, present));
    set(true);
    const output = await refusal({ loadBalancer: { cloud: true } }).finally(() => set(false));
    expect(output).toMatch(/@pulumi\/openstack +is 3\.15\.2, .*Install 5\.1\.0 or later, or ask .* volumev3 entry/);
    expect(output).toMatch(/loadBalancer\.cloud +is true, but this Octavia has no amphora provider, only ovn/);
  });

  test("too little quota is reported in the preview, with what is free", async () => {
    const output = await refusal({
      workers: { count: 200 },
      nfs: { sizeGb: 6000 },
      openstack: { floatingIps: ["bastion", "workers"] },
    });
    expect(output).toMatch(/compute quota cores +is too low: this update needs 1634 more, and 1200 of 1200 are free/);
    expect(output).toMatch(/volume quota gigabytes +is too low: this update needs 6020 more, and 5000 of 5000/);
    expect(output).toMatch(/network quota floatingip +is too low: this update needs 201 more, and 20 of 20/);
  });
}
