// One cluster's life on GCP, from the same tests as on AWS. The parts share it, and run in order.
import { exposure } from "./scenarios/bastion";
import { expectDataIntact } from "./scenarios/data";
import { edits } from "./scenarios/edits";
import { adoption, deadBastion, lostBastion, protection } from "./scenarios/destroy";
import { install } from "./scenarios/install";
import { drift } from "./scenarios/report";
import { mistakes } from "./scenarios/gcp-mistakes";
import { sharedVpc } from "./scenarios/gcp-shared-vpc";
import { standIn } from "./scenarios/gcp-stand-in";
import { compute } from "./support/google";
import { inLongRun } from "./support/long";
import { onBastion, world } from "./support/machines";
import { MINUTES, Stack } from "./support/stack";
import { newBastion, rollingMasters, rollingWorkers } from "./scenarios/rolling-update";
import { stopAndStart } from "./scenarios/stop-and-start";
import { namedPools, scalingThroughZero } from "./scenarios/scaling";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("gcp");

const EDITS = {
  newer: {
    bastion: {
      image: "projects/debian-cloud/global/images/debian-12-bookworm-v20260112",
      diskGb: 40,
    },
    coreosImage: "projects/rhcos-cloud/global/images/rhcos-newer-gcp-x86-64",
    masters: { diskGb: 200 },
  },
  zones: ["us-central1-b", "us-central1-a", "us-central1-c"],
  volumeType: "pd-ssd",
};

describe("mistakes", () => mistakes(stack));
describe("the install", () => {
  install(stack);
  exposure();

  test("the user's labels are on every machine, disk and address", async () => {
    const paths = ["zones/us-central1-a/instances", "zones/us-central1-a/disks", "regions/us-central1/addresses"];
    const resources = (await Promise.all(paths.map((path) => compute(path)))).flatMap(({ items }) => items);
    expect(resources.map(({ labels }) => labels.team)).toEqual(Array(3 + 5 + 7).fill("platform"));
  });

  test("the startup script, which runs at every boot, does not bring back a key", async () => {
    const keys = "/home/shiftyard/.ssh/authorized_keys";
    expect(await onBastion(`echo '# edited' >> ${keys}; /var/lib/google/startup-script; tail -1 ${keys}`)).toBe(
      "# edited",
    );
  });
});
describe("the stand-in", standIn);
describe("edits", () => {
  edits(stack, EDITS);

  inLongRun("the guards", () => {
    test("a new description of the disk is ignored, and without the guards would replace it", async () => {
      const described = [
        "components/clouds/gcp/volume.ts",
        "      ...named,\n",
        '      ...named, description: "new",\n',
      ];
      const guards = [
        ["components/clouds/gcp/volume.ts", '  "description",\n', ""],
        ["components/nfs-volume.ts", "import: vetted.known?.id,", ""],
      ];
      const preview = (name, changes) => stack.succeed(["preview"], { cwd: stack.copyTo(name, changes) });
      expect((await preview("described", [described])).everyChange).toEqual([]);
      expect((await preview("unguarded", [described, ...guards])).changes).toContain("replace Volume ocp-nfs");
    });
  });

  test("new labels are set in place, and detach no disk", async () => {
    const { volumes } = await world();
    stack.set({ tags: { team: "other" } });
    const { changes } = await stack.up();
    expect(changes).toEqual(expect.arrayContaining(["update Instance ocp-bastion", "update Volume ocp-nfs"]));
    expect(changes.filter((change) => !change.startsWith("update"))).toEqual([]);
    expect((await world()).volumes).toEqual(volumes);
    await expectDataIntact();
  });
});
inLongRun("scaling", () => scalingThroughZero(stack));
describe("resizing and rebuilding", () => {
  rollingMasters(stack, { size: "n2-standard-8" });
  inLongRun("the workers", () => rollingWorkers(stack, { size: "n2-standard-8", image: EDITS.newer.coreosImage }));
  inLongRun("the bastion", () => newBastion(stack, { size: "n2-standard-4" }));
});
inLongRun("stopping", () => stopAndStart(stack));
describe("a lost bastion", () => lostBastion(stack));
describe("named pools", () => namedPools(stack));
describe("drift", () => drift(stack));
describe("a dead bastion", () => deadBastion(stack));
inLongRun("the next cluster, in a Shared VPC", () => {
  const next = { architecture: "arm64", nfs: { onDestroy: "refuse" } };
  adoption(stack, async () => ({ ...next, ...(await sharedVpc()) }));
  exposure();
  protection(stack);
});
