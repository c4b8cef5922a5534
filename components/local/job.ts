import { json } from "node:stream/consumers";

const DEADLINE_SECONDS = 40;

/** Runs a local program's work on the job in standard input. `complain` words a failure. */
export function runJob<Job>(
  work: (job: Job, verb: string) => Promise<void>,
  complain: (job: Job, verb: string, cause: string) => string,
): void {
  const verb = process.argv[2] ?? "";
  void (json(process.stdin) as Promise<Job>).then((job) => {
    const fail = ({ message }: Error): never => {
      console.error(complain(job, verb, message));
      process.exit(1);
    };
    setTimeout(() => fail(new Error(`no answer in ${DEADLINE_SECONDS} s`)), DEADLINE_SECONDS * 1000);
    return work(job, verb).then(() => process.exit(0), fail);
  });
}
