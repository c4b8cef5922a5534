import { isDeepStrictEqual } from "node:util";
import * as command from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";
import { digest } from "../model/digest";
import { PATHS } from "../model/names";
import type { Outcome } from "../model/state/next";
import type { StepKind } from "../model/steps";
import { dependenciesOf, type After } from "./after";
import { childOptions, type Transforms } from "./children";
import type { SshAccess } from "../io/ssh-login";
import { workFiles, type Work } from "../io/step-files";
import { stepJobOf } from "../io/step-job";
import type { StepJob } from "../io/step-runner";
import { commandFor } from "./local-program";
import { Refusal } from "./refusal";
import { awaitOutput } from "./outputs";

export interface StepHost {
  name: string;
  /** A new ID runs every step of the host again. */
  id: pulumi.Input<string>;
  access: pulumi.Input<SshAccess>;
  /** Blanked out wherever a step prints them. */
  secretWords?: string[];
  /** How long it may be out of reach in the middle of a step. Default: two minutes. */
  reconnectSeconds?: number;
  /** During an install, returns the names of all its steps. It is asked once the host exists, when all are declared. */
  installSteps?: () => string[];
}

export interface RemoteStepArgs {
  host: StepHost;
  /** Unique on the host. It names the step's unit and log. */
  step: string;
  work: Work;
  vars?: pulumi.Inputs;
  /** More variables, whose change is no reason to run the step again. */
  unhashedVars?: pulumi.Inputs;
  /** Values that the work does not read, and whose change runs it again. */
  rerunOn?: Record<string, pulumi.Input<string>>;
  /** They arrive in the step's private folder `files`, which lives in memory and goes when the step ends. */
  files?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Take the place of some of `files`, and are likewise no reason to run the step again. */
  unhashedFiles?: pulumi.Input<Record<string, string>>;
  /** Whether new code runs it again. Default: `converge`, so it does. */
  kind?: StepKind;
  after?: After;
  deadlineSeconds: number;
  /** The longest that the step may print nothing. Default: ten minutes. */
  silenceSeconds?: number;
  /** Time after the deadline for a program that keeps the deadline itself, to say what it found. */
  graceSeconds?: number;
  /** No step starts beside a dead mount, and only one that mounts a volume starts without it. */
  mountsVolume?: boolean;
  /** A dead mount that this step replaces. */
  replacesMount?: pulumi.Input<string>;
  /** What to try after a failure. */
  advice: string;
  secretResult?: boolean;
  transform?: Transforms<"command">;
}

export { RECONNECT_SECONDS } from "../io/step-job";

/** Work that runs detached on a host, with a deadline, and again only when its inputs or the host's ID change. */
export class RemoteStep extends pulumi.ComponentResource {
  /** What the work wrote to its file `result`. It is unknown unless the step is done. */
  readonly result: pulumi.Output<string>;
  readonly outcome: Promise<Outcome>;
  /** Its name on the host. */
  readonly step: string;

  constructor(name: string, args: RemoteStepArgs, opts?: pulumi.ComponentResourceOptions) {
    // A terminal shows only the last rows of an install's tree, so a step gets its row when its turn has come.
    const turn = args.host.installSteps ? { dependsOn: dependenciesOf(args.after) } : {};
    super("shiftyard:index:RemoteStep", name, {}, pulumi.mergeOptions(opts, turn));
    this.step = args.step;
    const keepers = {
      ...args.rerunOn,
      host: args.host.id,
      content: pulumi.all([args.vars ?? {}, args.files ?? {}]).apply(digest),
      ...(args.kind !== "action" && { code: digest(workFiles(args.work, { paths: PATHS })) }),
    };
    // As the trigger itself, the digest would not run the step again when a change that failed halfway is reverted.
    const run = new random.RandomId(name, { byteLength: 8, keepers }, { parent: this });
    const step = new command.local.Command(
      name,
      {
        // The provider quotes this in its errors, so all else travels on standard input.
        create: commandFor("step"),
        stdin: pulumi.secret(pulumi.jsonStringify(jobOf(args, run.hex))),
        triggers: [run.hex],
        logging: "stderr",
        addPreviousOutputInEnv: false,
      },
      childOptions(this, args.transform)("command", {
        dependsOn: dependenciesOf(args.after),
        // An update of either would run the step. A replacement still gets their current values.
        ignoreChanges: ["create", "stdin"],
        additionalSecretOutputs: args.secretResult ? ["stdout"] : [],
      }),
    );
    this.outcome = outcomeOf(keepers, run, step);
    this.result = pulumi
      .all([step.stdout, this.outcome])
      .apply(([stdout, outcome]) => (outcome === "done" ? stdout : (pulumi.unknown as string)));
    this.registerOutputs();
  }

  /** For `dependsOn`, which alone would let `--target` leave this step out. It refuses the update in that case. */
  async required(refusal: string): Promise<pulumi.Resource> {
    if ((await this.outcome) === "skipped") throw new Refusal(`${refusal} Run pulumi up without --target.`);
    return this;
  }
}

async function outcomeOf(wanted: pulumi.Inputs, run: random.RandomId, step: command.local.Command): Promise<Outcome> {
  const [keepers, recorded, id, triggers, stdout] = await Promise.all([
    awaitOutput(pulumi.output(wanted)),
    awaitOutput(run.keepers),
    awaitOutput(run.hex),
    awaitOutput(step.triggers),
    awaitOutput(step.stdout),
  ]);
  if (stdout === undefined) return pulumi.runtime.isDryRun() ? "planned" : "skipped";
  return isDeepStrictEqual(recorded, keepers) && triggers?.[0] === id ? "done" : "skipped";
}

function jobOf(args: RemoteStepArgs, run: pulumi.Output<string>): pulumi.Output<StepJob> {
  const { host, vars, unhashedVars, files, unhashedFiles, replacesMount } = args;
  return pulumi
    .output({ run, access: host.access, vars, unhashedVars, files, unhashedFiles, replacesMount })
    .apply((known) =>
      stepJobOf({
        ...args,
        ...known,
        host: host.name,
        vars: { ...known.vars, ...known.unhashedVars },
        files: { ...known.files, ...known.unhashedFiles },
        steps: host.installSteps?.(),
        secretWords: host.secretWords,
        reconnectSeconds: host.reconnectSeconds,
      }),
    );
}
