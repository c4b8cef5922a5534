import pLimit from "p-limit";
import { asRoot, onBastion } from "../bastion";
import { Failure } from "../failure";
import { readReachable, type Target } from "../target";
import * as parts from "./parts";
import { securityUpdates } from "./updates";

type Part = (run: parts.Run) => Promise<parts.Row[]>;

const SECONDS = 25;
/** sshd allows ten sessions on a connection, and still counts one for a moment after it has ended. */
const MOST_COMMANDS = 6;

/** A part that cannot be read is null, and has its reason under `errors`. */
export async function status({ stack, json }: { stack?: string; json?: boolean }): Promise<void> {
  const target = readReachable(stack);
  const updates: Part = (run) => securityUpdates(run, target, SECONDS);
  const wanted = Object.entries({ ...partsOf(target), securityUpdates: updates });
  const found: Record<string, parts.Row[] | null> = {
    machines: (target.machines ?? []).map(({ name, role, address, zone, size, id }) => ({
      name,
      role,
      address,
      zone,
      size,
      id,
    })),
    ...(target.keptVolumes?.length && { keptVolumes: target.keptVolumes }),
    ...Object.fromEntries(wanted.map(([name]) => [name, null])),
  };
  const errors: Record<string, string> = {};
  const note =
    (name: string) =>
    (error: unknown): void => {
      errors[name] = error instanceof Failure ? (error.message.split("\n").at(-1) ?? "") : String(error);
    };
  await onBastion(target, async (client) => {
    const limit = pLimit(MOST_COMMANDS);
    const run: parts.Run = (...command) => limit(() => asRoot(client, command, SECONDS));
    await Promise.all(wanted.map(([name, read]) => read(run).then((rows) => (found[name] = rows), note(name))));
  }).catch(note("bastion"));

  const stopped = target.state?.operations?.stopped ?? false;
  if (json) console.log(JSON.stringify({ stopped, ...found, errors }, null, 2));
  else
    console.log(
      [
        ...(stopped ? ["The nodes are stopped."] : []),
        ...Object.entries(found).map(([name, rows]) => show(name, rows, errors[name] ?? errors.bastion)),
      ].join("\n\n"),
    );
  if (Object.keys(errors).length > 0) process.exitCode = 1;
}

/** Returns the parts of the status that this kind of stack has in its present state. */
function partsOf({
  apiUrl = "",
  consoleUrl = "",
  kubeconfig,
  masterUrl,
  guestAddress,
  state,
}: Partial<Target>): Record<string, Part> {
  const { nodes, operators, loadBalancer, volumes, backups, runningSteps } = parts;
  const certificates: Part = (run) =>
    parts.certificates(run, { api: apiUrl, applications: consoleUrl }, kubeconfig ?? "");
  return {
    ...(!masterUrl && !state?.operations?.stopped && { nodes, operators, ...(kubeconfig && { certificates }) }),
    ...(!guestAddress && { loadBalancer, volumes }),
    ...(state?.operations && { backups }),
    runningSteps,
  };
}

function show(name: string, rows: parts.Row[] | null, error?: string): string {
  const words = (key: string): string => key.replace(/[A-Z]/g, " $&").toUpperCase();
  const title = words(name).replace(/(?<=.).*/, (rest) => rest.toLowerCase());
  if (!rows?.[0]) return `${title}\n  ${rows ? "none" : `cannot be read: ${error}`}`;
  const cell = (value: unknown): string => (value === true ? "yes" : value === false ? "no" : String(value));
  const table = [Object.keys(rows[0]).map(words), ...rows.map((row) => Object.values(row).map(cell))];
  const width = (column: number): number => Math.max(...table.map((cells) => cells[column]?.length ?? 0));
  const widths = table[0]?.map((_, column) => width(column)) ?? [];
  const lines = table.map((cells) =>
    `  ${cells.map((text, column) => text.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd(),
  );
  return [title, ...lines].join("\n");
}
