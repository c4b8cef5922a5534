// A cluster on AWS whose install the first release began: its reports, and the operations that CI has no time for.
import { AMIS } from "../../lab/aws/images";
import { awsPoolOptions } from "./scenarios/aws-pool-options";
import { adoption, destroyWithDeadBastion, protection } from "./scenarios/destroy";
import { edits, volumeRefusal } from "./scenarios/edits";
import { failedGrowth, failedStart } from "./scenarios/failed-changes";
import { bootstrapDeletion, installed, previewElsewhere } from "./scenarios/install";
import { rootSquash } from "./scenarios/isolation";
import { openHalfInstalled } from "./scenarios/migration";
import { tooLittleQuota } from "./scenarios/quotas";
import { bootstrapReport, newClusterReports, reports } from "./scenarios/report";
import { newBastion, rollingWorkers } from "./scenarios/rolling-update";
import { stopAndStart } from "./scenarios/stop-and-start";
import { failedUpgrade } from "./scenarios/upgrade";
import { longScenario, scenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("aws");

const NEWER = {
  bastion: { image: AMIS[0].id, diskGb: 40 },
  coreosImage: AMIS[4].id,
  masters: { diskGb: 200 },
};

scenario("quotas", () =>
  tooLittleQuota(
    stack,
    { "L-1216C47A": [5, 1152], "L-0263D0A3": [3, 50] },
    /standard vCPUs, +is too low: this update needs 26 more, and 5 of 5.*Elastic IPs, +is too low: .* 4 more, and 3 of 3/s,
  ),
);

describe("the install", () => {
  openHalfInstalled(stack);
  installed(stack);
  bootstrapReport(stack);
  bootstrapDeletion(stack);
  previewElsewhere(stack);
  newClusterReports(stack);
});

scenario("report", () => reports(stack));
scenario("root-squash", () => rootSquash(stack));
scenario("refusal", () => volumeRefusal(stack, { zones: ["us-east-1b", "us-east-1a", "us-east-1c"], type: "gp2" }));
scenario("edits", () => edits(stack, NEWER));
longScenario("pool-options", () => awsPoolOptions(stack));
scenario("upgrade", () => failedUpgrade(stack));
scenario("rolling-workers", () => rollingWorkers(stack, { size: "m6i.2xlarge", image: NEWER.coreosImage }));
scenario("failed-start", () => failedStart(stack, { size: "m6i.4xlarge" }));
scenario("failed-growth", () => failedGrowth(stack));
scenario("stop-and-start", () => stopAndStart(stack, { interrupted: true }));
scenario("new-bastion", () => newBastion(stack, { size: "m6i.xlarge" }));
scenario("destroy", () => destroyWithDeadBastion(stack));
scenario("next-cluster", () => {
  adoption(stack, () => ({ architecture: "arm64", version: "5.0.1", nfs: { onDestroy: "refuse" } }));
  protection(stack);
});
