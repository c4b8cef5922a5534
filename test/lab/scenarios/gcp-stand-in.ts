// The lab's GCP is worth something only if it refuses what Google would.
import { compute } from "../support/google";

const [ZONE, REGION] = ["zones/us-central1-a", "regions/us-central1"];

export function standIn() {
  test.each([
    ["a name in upper case", "global/networks", { name: "Ocp" }, /400 .*resource\.name/],
    ["a value outside an enum", `${REGION}/addresses`, { name: "a", addressType: "INSIDE" }, /400 .*addressType/],
    ["a label with a colon", `${ZONE}/disks`, { name: "a", labels: { "a:b": "" } }, /400 .*resource\.labels/],
    ["a name that is taken", `${ZONE}/disks`, { name: "ocp-bastion" }, /409/],
    ["a smaller disk", `${ZONE}/disks/ocp-bastion/resize`, { sizeGb: "10" }, /must be larger/],
    ["a zone that does not exist", "zones/us-central1-z/disks", { name: "a" }, /404/],
    [
      "a disk that is attached already",
      `${ZONE}/instances/ocp-master-0/attachDisk`,
      { source: `projects/lab-project/${ZONE}/disks/ocp-bastion` },
      /is used by ocp-bastion/,
    ],
  ])("it refuses %s", (_, path, body, message) => expect(compute(path, body)).rejects.toThrow(message));
}
