// npm run typecheck: tsc on the TypeScript, and mypy on the Python. mypy comes from the lab's cache.
import { delimiter, join } from "node:path";
import { exitWith } from "../lab/launch";
import { mypy } from "../lab/setup/conda";
import { attend } from "../lab/shell";

/** Each group has a run of its own, because modules of different groups share names. */
const PYTHON = [
  // 3.9 is the oldest Python on a bastion.
  { name: "programs", version: "3.9", files: "ansible/programs" },
  { name: "roles", version: "3.9", files: "ansible/runner ansible/roles/*/*/*.py lab/openshift3/playbooks/library" },
  { name: "aws", version: "3.11", files: "lab/aws/*.py" },
  { name: "openstack", version: "3.11", files: "lab/openstack/python" },
  { name: "hosts", version: "3.11", files: "lab/hosts/gce/usr/local/bin/* $(find lab/hosts -name '*.py')" },
];

const COMMANDS = [
  "tsc --noEmit",
  ...PYTHON.map(
    ({ name, version, files }) =>
      `mypy --python-version=${version} --cache-dir=node_modules/.cache/mypy/${name} ${files}`,
  ),
];

async function typecheck(): Promise<number> {
  await mypy.ensure();
  const env = { PATH: [join(mypy.folder, "bin"), process.env.PATH].join(delimiter) };
  let worst = 0;
  for (const command of COMMANDS) {
    console.log(command);
    worst = Math.max(worst, await attend(["sh", "-c", command], { env, timeout: 480_000 }));
  }
  return worst;
}

exitWith(typecheck());
