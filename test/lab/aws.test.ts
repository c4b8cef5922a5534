// One cluster's life on AWS, and the checks that are the same on every cloud. The parts share it, and run in order.
import { AMIS } from "../../lab/aws/images";
import { bastionChecks, exposure } from "./scenarios/bastion";
import { edits, refusedEverywhere } from "./scenarios/edits";
import { adoption, deadBastion, lostBastion, protection } from "./scenarios/destroy";
import { install } from "./scenarios/install";
import { isolation, rootSquash } from "./scenarios/isolation";
import { reports } from "./scenarios/report";
import { draining, scaling } from "./scenarios/certificate-requests";
import { stepRunner } from "./scenarios/step-runner";
import { inLongRun } from "./support/long";
import { MINUTES, Stack } from "./support/stack";
import { commands, rotation } from "./scenarios/commands";
import { backups } from "./scenarios/backup";
import { newBastion, rollingWorkers } from "./scenarios/rolling-update";
import { stopAndStart } from "./scenarios/stop-and-start";
import { failedUpgrade } from "./scenarios/upgrade";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("aws");

const EDITS = {
  newer: {
    bastion: { image: AMIS[0].id, diskGb: 40 },
    coreosImage: AMIS[4].id,
    masters: { diskGb: 200 },
  },
  zones: ["us-east-1b", "us-east-1a", "us-east-1c"],
  volumeType: "gp2",
};

describe("the install", () => install(stack));
describe("the bastion", () => {
  exposure();
  bastionChecks();
});
describe("pods", isolation);
inLongRun("root on the export", () => rootSquash(stack));
describe("the step runner", stepRunner);
describe("the report", () => reports(stack));
describe("edits", () => {
  edits(stack, EDITS);
  refusedEverywhere(stack);
});
describe("the commands", () => commands(stack));
describe("rotation", () => rotation(stack));
describe("backups", () => backups(stack));
inLongRun("upgrades", () => failedUpgrade(stack));
inLongRun("resizing and rebuilding", () => rollingWorkers(stack, { size: "m6i.2xlarge", image: AMIS[4].id }));
describe("stopping", () => stopAndStart(stack, { interrupted: true }));
describe("scaling", () => scaling(stack));
inLongRun("draining", () => draining(stack));
inLongRun("a new bastion", () => newBastion(stack, { size: "m6i.xlarge" }));
inLongRun("a lost bastion", () => lostBastion(stack));
describe("a dead bastion", () => deadBastion(stack));
inLongRun("the next cluster", () => {
  adoption(stack, () => ({ architecture: "arm64", version: "5.0.1", nfs: { onDestroy: "refuse" } }));
  protection(stack);
});
