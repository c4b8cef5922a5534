// Changes that no edit of the stack file explains, and that are no drift.
import { reportOn } from "../../../../model/report";
import { toJson } from "../../../../model/report/json";
import { readPreview } from "../../../../model/report/preview";
import { preview, step } from "../../../support/previews";

const reportOf = (steps, settings) => JSON.parse(toJson(reportOn(readPreview(preview(steps, settings)))));

test.each([
  [{ nodes: { sysctls: { "vm.swappiness": "1" } } }, "disruptive"],
  [{}, "safe"],
])("the first update after 0.1.0 with %j is %s", (from, verdict) => {
  const steps = [
    step("delete", "shiftyard:index:RemoteStep$command:remote:Command", "configure"),
    step("create", "step", "configure"),
  ];
  expect(reportOf(steps, { from })).toMatchObject({ verdict, drift: false });
});

test("a server's forceDelete restarts nothing", () => {
  expect(reportOf([step("update", "server", "master-0", { diffReasons: ["forceDelete"] })])).toMatchObject({
    verdict: "safe",
    drift: false,
  });
});

test("the start that follows a resize has no line of its own", () => {
  const start = step("create", "aws:ec2transitgateway/instanceState:InstanceState", "master-0-start-m6i.2xlarge");
  expect(reportOf([start]).changes).toEqual([]);
});
