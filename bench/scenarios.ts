// Runs inside a lab: one scenario, whose figures it adds to a file.
import { appendFileSync } from "node:fs";
import { exitWith } from "../lab/launch";
import { setPhases } from "../lab/phases";
import { inLab } from "../lab/places";
import { bareProgram } from "./bare";
import { exportState, grow, install, settle, UP, whileAtRest } from "./cluster";
import { PHASES, type Figure } from "./figures";
import { compare, measure, type Job } from "./measure";
import { TOFU, tofuProgram } from "./tofu";
import { twinsOf } from "./twins";

/** Each fails if it finds a change. */
const PREVIEW = ["pulumi", "preview", "--expect-no-changes"];
const PLAN = [TOFU, "plan", "-detailed-exitcode"];

const [scenario = "", file = ""] = process.argv.slice(2);

function record(figure: Omit<Figure, "costs">, costs: Figure["costs"]): void {
  const line = JSON.stringify({ ...figure, costs });
  console.error(line);
  appendFileSync(file, `${line}\n`);
}

async function previews(workers: number): Promise<void> {
  const state = await exportState();
  const twins = twinsOf(state);
  const [own, bare, tofu] = [inLab("project"), await bareProgram(twins, state), await tofuProgram(twins, true)];
  const jobs = (pulumi: string[], plan: string[]): Record<string, Job> => ({
    shiftyard: { command: [...PREVIEW, ...pulumi], cwd: own },
    bare: { command: [...PREVIEW, ...pulumi], cwd: bare },
    tofu: { command: [...PLAN, ...plan], cwd: tofu },
  });
  const check = { shiftyard: { command: ["shiftyard", "check", "--stack=bench"], cwd: own } };
  // A long run evens out by itself.
  const rounds = workers > 2 ? 1 : 3;
  await whileAtRest(async () => {
    record({ what: "check", workers }, await compare(check, 3));
    record({ what: "preview", workers }, await compare(jobs([], ["-refresh=false"]), workers > 100 ? 1 : 3));
    record({ what: "preview with refresh", workers }, await compare(jobs(["--refresh"], []), rounds));
  });
}

/** The other two then make the same resources once more, but for the public records, whose names are taken. */
async function up(workers: number): Promise<void> {
  const shiftyard = await install(workers);
  const made = await exportState();
  await settle();

  const twins = twinsOf(made).filter(({ type }) => !type.startsWith("openstack:dns/"));
  const [bare, tofu] = [await bareProgram(twins), await tofuProgram(twins, false)];
  const costs: Figure["costs"] = { shiftyard, bare: await measure({ command: UP, cwd: bare }) };
  await measure({ command: ["pulumi", "destroy", "--yes", "--skip-preview", "--parallel=64"], cwd: bare });
  costs.tofu = await measure({ command: [TOFU, "apply", "-auto-approve"], cwd: tofu });
  await measure({ command: [TOFU, "destroy", "-auto-approve", "-parallelism=64"], cwd: tofu });
  const steps = made.deployment.resources.filter(({ type }) => type === "shiftyard:index:RemoteStep").length;
  record({ what: "up", workers, steps }, costs);
}

const SCENARIOS: Record<string, () => Promise<void>> = {
  async small() {
    await up(2);
    await previews(2);
    await grow(2, 25);
    await previews(25);
  },
  async large() {
    await up(25);
    for (const workers of [100, 250]) {
      await grow(25, workers);
      await previews(workers);
    }
  },
  async phases() {
    setPhases(PHASES);
    record({ what: "up with phases", workers: 2 }, { shiftyard: await install(2) });
  },
};

exitWith((SCENARIOS[scenario]?.() ?? Promise.reject(new Error(`No scenario ${scenario}`))).then(() => 0));
