import * as command from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";
import { digest } from "../model/digest";
import { PATHS } from "../model/names";
import type { StepKind } from "../model/steps";
import { childOptions, type Transforms } from "./children";
import type { SshAccess } from "../io/ssh-login";
import { readAnsible, workFiles, type Work } from "./step-files";

export interface StepHost {
  name: string;
  /** A new ID runs every step of the host again. */
  id: pulumi.Input<string>;
  access: pulumi.Input<SshAccess>;
  /** Blanked out wherever a step prints them. */
  secretWords?: string[];
}

export interface RemoteStepArgs {
  host: StepHost;
  /** Unique on the host. It names the step's unit and log. */
  step: string;
  work: Work;
  vars?: pulumi.Inputs;
  /** More variables, whose change is no reason to run the step again. */
  hints?: object;
  /** They arrive in the step's private folder `files`, which lives in memory and goes when the step ends. */
  files?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Take the place of some of `files`, and are likewise no reason to run the step again. */
  hintedFiles?: pulumi.Input<Record<string, string>>;
  /** Whether new code runs it again. Default: `converge`, so it does. */
  kind?: StepKind;
  after?: pulumi.Resource[];
  deadlineSeconds: number;
  /** The longest that the step may print nothing. Default: ten minutes. */
  silenceSeconds?: number;
  /** Time after the deadline for a program that keeps the deadline itself, to say what it found. */
  graceSeconds?: number;
  /** No step starts beside a dead mount, and only one that mounts a volume starts without it. */
  mountsVolume?: boolean;
  /** What to try after a failure. */
  advice: string;
  secretResult?: boolean;
  transform?: Transforms<"command">;
}

// The provider quotes this in its errors, so all else travels on standard input.
const ATTACH = `sudo -n python3 -c 'import json, sys; job = json.load(sys.stdin); exec(job["attach"])'`;
const DIALLING = { dialErrorLimit: 12, perDialTimeout: 10 };

/** Work that runs detached on a host, with a deadline, and again only when its content or the host's ID changes. */
export class RemoteStep extends pulumi.ComponentResource {
  /** What the work wrote to its file `result`. */
  readonly result: pulumi.Output<string>;

  constructor(name: string, args: RemoteStepArgs, opts?: pulumi.ComponentResourceOptions) {
    super("shiftyard:index:RemoteStep", name, {}, opts);
    const { host } = args;
    const given = pulumi.all([args.vars ?? {}, args.files ?? {}]);
    const contentOf = (vars: object, own: Record<string, string>): ReturnType<typeof workFiles> => {
      const { command, files } = workFiles(args.work, { paths: PATHS, ...vars });
      for (const [path, text] of Object.entries(own)) files[`files/${path}`] = text;
      return { command, files };
    };
    const content = given.apply(([vars, files]) =>
      digest(args.kind === "action" ? [vars, files] : contentOf(vars, files)),
    );

    // As the trigger itself, the digest would not run the step again when a change that failed halfway is reverted.
    const keepers = { host: host.id, content };
    const run = new random.RandomId(name, { byteLength: 8, keepers }, { parent: this });

    const job = pulumi.all([run.hex, given, args.hintedFiles ?? {}]).apply(([id, [vars, files], hinted]) =>
      JSON.stringify({
        ...contentOf({ ...vars, ...args.hints }, { ...files, ...hinted }),
        run: id,
        step: args.step,
        host: host.name,
        deadline: args.deadlineSeconds,
        grace: args.graceSeconds ?? 0,
        silence: args.silenceSeconds ?? 600,
        advice: args.advice,
        mounts: { folder: PATHS.mounts, required: !args.mountsVolume },
        secrets: host.secretWords ?? [],
        attach: readAnsible("runner/attach.py"),
        supervise: readAnsible("runner/supervise.py"),
      }),
    );
    const connection = pulumi
      .output(host.access)
      .apply(({ proxy, ...hop }) => ({ ...hop, ...DIALLING, ...(proxy && { proxy: { ...proxy, ...DIALLING } }) }));

    this.result = new command.remote.Command(
      name,
      {
        connection,
        create: ATTACH,
        stdin: pulumi.secret(job),
        triggers: [run.hex],
        logging: "stderr",
        addPreviousOutputInEnv: false,
      },
      childOptions(this, args.transform)("command", {
        dependsOn: args.after,
        // An update of any of these would run the step. A replacement still gets their current values.
        ignoreChanges: ["connection", "create", "stdin"],
        additionalSecretOutputs: args.secretResult ? ["stdout"] : [],
      }),
    ).stdout;
    this.registerOutputs();
  }
}
