// Adds or removes one address record with a dynamic update.
import { addRecord, removeRecord, type RecordUpdate } from "../rfc2136";
import { runJob } from "./job";

runJob<RecordUpdate>(
  (update, verb) => (verb === "create" ? addRecord(update) : removeRecord(update)),
  ({ name, server }, verb, cause) =>
    verb === "create"
      ? `Cannot add ${name} on ${server}: ${cause}.`
      : `Skipped removing ${name} from ${server}: ${cause}. Remove it by hand.`,
);
