import { reportOn } from "../../../../model/report";
import { sentenceOf } from "../../../../model/report/changes";
import { readPreview } from "../../../../model/report/preview";
import { renderMarkings } from "../../../../model/render/node-labels";
import { preview, step } from "../../../support/previews";
import { planOf, V3 } from "../../../support/stacks";

function reported(steps, options) {
  const { verdict, changes, drift } = reportOn(readPreview(preview(steps, options)));
  return [verdict, drift, ...changes.map((change) => sentenceOf(change))];
}

test.each([
  [
    { workers: { diskGb: 200 }, rebuild: { "worker-0": 2 } },
    { rebuild: { "worker-0": 2 } },
    "reaches only new machines, and not worker-0 and worker-1: to apply it, set rebuild.worker-0 to 3, and likewise for the others",
  ],
  [
    { bastion: { diskGb: 200 } },
    {},
    "reaches only new machines, and not bastion: to apply it, set rebuild.bastion to 1",
  ],
  [{ ...V3, workers: { diskGb: 200 } }, V3, "reaches only new machines, and not worker-0 and worker-1"],
])("the edit %j is reported with what applies it", (to, from, sentence) => {
  expect(reported([], { from, to })).toEqual(["safe", false, sentence]);
});

test("a machine that the same update rebuilds is not named", () => {
  const to = { workers: { diskGb: 200 }, rebuild: { "worker-0": 1 } };
  expect(reported([step("replace", "machine", "worker-0")], { to }).at(-1)).toBe(
    "reaches only new machines, and not worker-1: to apply it, set rebuild.worker-1 to 1",
  );
});

test("a flavor and a zone of any name become labels", () => {
  const plan = planOf();
  const { standard } = renderMarkings(plan, plan.machines.at(-1), {
    region: "",
    zone: "Default Group",
    size: "(big) one!",
  });
  expect(standard).toEqual({
    "topology.kubernetes.io/zone": "Default-Group",
    "node.kubernetes.io/instance-type": "big-one",
  });
});

test("a bastion that still serves beside the cloud's load balancer takes the API down with it", () => {
  const from = { loadBalancer: { cloud: true } };
  const outageAt = (stage) => {
    const balancerMove = { stage, attempt: "a", fixed: {} };
    const state = { format: 2, identity: "00", revision: 1, machines: [], dataVolumes: [], balancerMove };
    return reported([step("replace", "machine", "bastion")], { from, outputs: { state } }).at(-1);
  };
  expect(["both", "done"].map(outageAt)).toEqual([
    expect.stringMatching(/an outage of the API/),
    expect.stringMatching(/an outage of NFS/),
  ]);
});
