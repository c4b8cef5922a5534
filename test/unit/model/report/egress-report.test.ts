import { newAuthority } from "../../../../lab/pki";
import { reportOn } from "../../../../model/report";
import { toJson } from "../../../../model/report/json";
import { readPreview } from "../../../../model/report/preview";
import { preview, step } from "../../../support/previews";

const https = "http://proxy.example.net:3128";
const SECRET = { proxy: { https: "http://me:word@proxy.example.net:3128" } };
const SQUID = { proxy: { onBastion: true } };

test.each([
  ["a new proxy", {}, { proxy: { https } }, "prepare", /restarts each node in turn, for its new proxy/],
  ["a removed proxy", { proxy: { https } }, {}, "prepare", /for its new proxy/],
  ["an exception", SQUID, { proxy: { onBastion: true, noProxy: [".example.org"] } }, "prepare", /for its new proxy/],
  ["an authority", {}, { trustBundle: newAuthority("new").cert }, "prepare", /restarts CRI-O on each node/],
  ["what may be a new password", SECRET, SECRET, "prepare", /if the proxy's secret URL has changed/],
  ["another secret beside a proxy's", SECRET, SECRET, "rotate", undefined],
  ["Squid's own list", SQUID, { proxy: { onBastion: true, allowedDomains: ["quay.io"] } }, "services", undefined],
])("the report tells whether %s disrupts the nodes", (_, from, to, otherStep, summary) => {
  const steps = [otherStep, "configure"].map((name) => step("replace", "step", name));
  const { changes } = JSON.parse(toJson(reportOn(readPreview(preview(steps, { from, to })))));
  expect(changes.filter(({ level }) => level !== "safe")).toMatchObject(
    summary ? [{ level: "disruptive", summary: expect.stringMatching(summary) }] : [],
  );
});
