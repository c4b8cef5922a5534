import { planAndRender } from "../../../../model/render";
import { imported } from "../../../support/imports";
import { configOf, V3 } from "../../../support/stacks";

const NAME = "openshift_storageclass_parameters";

/** The lines of the stack file that hold the variable's value, as one line. */
async function written(files) {
  const { stackFile } = await imported(files);
  return stackFile
    .split(`${NAME}:`)[1]
    .split(/\n {0,6}\S/)[0]
    .trim()
    .replace(/\s+/g, " ");
}

test.each([
  ["1", "1"],
  ["-1", "-1"],
  ["0.5", "0.5"],
  ["86400000", "86400000"],
  ["true", "true"],
  ["False", "false"],
  ["'300'", "'300'"],
  ['"true"', "'true'"],
  ["{'max-requests-inflight': ['300', 300]}", "max-requests-inflight: - '300' - 300"],
  ["{'encrypted': 'true', 'fast': True}", "encrypted: 'true' fast: true"],
  ['{"node-role.kubernetes.io/infra": "true"}', "node-role.kubernetes.io/infra: 'true'"],
  ["3.10", "'3.10'"],
  ["0123", "'0123'"],
  ["[1.0, 1e3, 0x1F, 0X1F, 1_000]", "- '1.0' - '1e3' - '0x1F' - '0X1F' - '1_000'"],
  ["12345678901234567890", "'12345678901234567890'"],
  ["1:30", "'1:30'"],
  ["2001-1-2", "'2001-1-2'"],
])("%s reaches the stack file as %s, from INI and from YAML", async (typed, expected) => {
  expect(await written({ hosts: `[OSEv3:vars]\n${NAME}=${typed}` })).toBe(expected);
  expect(await written({ "OSEv3.yml": `${NAME}: ${typed}` })).toBe(expected);
});

test("a count is written plain even if it was quoted, and a tag is not", async () => {
  const { settings } = await imported({ "a.tfvars": 'workers_count = "4"\ntags = { cost = "300", on = "true" }' });
  expect(settings).toMatchObject({ workers: { count: 4 }, tags: { cost: "300", on: "true" } });
});

test("text that only YAML 1.1 takes for a number is quoted in the rendered inventory too", () => {
  const config = configOf({ ...V3, openshift3: {} });
  config.openshift3.variables[NAME] = "1_000";
  expect(planAndRender(config).files["inventory.yaml"]).toContain(`${NAME}: '1_000'`);
});

test("a password of digits is still a secret", async () => {
  const { settings } = await imported({ "OSEv3.yml": "rhsub_pass: 271828" });
  expect(settings.openshift3.variables).toEqual({ rhsub_pass: "FILL_IN" });
});
