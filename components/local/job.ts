import { json } from "node:stream/consumers";

const DEADLINE_SECONDS = 40;

/** Runs a local program's work on the job in standard input. `complain` words a failure. */
export function runJob<Job>(
  work: (job: Job, verb: string) => Promise<void>,
  complain: (job: Job, verb: string, cause: string) => string,
): void {
  const verb = process.argv[2] ?? "";
  void (json(process.stdin) as Promise<Job & { deadlineSeconds?: number }>).then((job) => {
    const { deadlineSeconds = DEADLINE_SECONDS } = job;
    const fail = ({ message }: Error): never => {
      console.error(complain(job, verb, message));
      process.exit(1);
    };
    setTimeout(() => fail(new Error(`not done in ${deadlineSeconds} s`)), deadlineSeconds * 1000);
    return work(job, verb).then(() => process.exit(), fail);
  });
}
