// Where the state is kept.
import { isDeepStrictEqual } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { Memory, readOutputs } from "../../components/memory";
import { Refusal } from "../../components/refusal";
import type { Layout } from "../../model/plan/layout";
import type { FixedSettings } from "../../model/state/fixed-values";
import type { Outcome } from "../../model/state/next";
import { readState, STORED_KEYS, UnreadableState } from "../../model/state/read";
import { RECORD_KEYS, revealRecords } from "../../model/state/records";
import { rotationRecord, type RotationRecord } from "../../model/state/rotation";
import {
  balancerMove,
  credentials,
  dataVolume,
  layout,
  type DataVolume,
  type State,
  type Stored,
} from "../../model/state/schema";
import type { Scope } from "../scope";

/** What earlier updates have left of one cluster. */
export interface Known extends Stored {
  /** With those that a failed update has made. */
  dataVolumes: DataVolume[];
  /** With the machines and subnets that a failed update may have made. */
  layout?: Layout;
  /** The last release that the cluster has accepted as its target, whether or not it got there. */
  acceptedUpgrade?: string;
  /** Set once the records may lead to the cloud's load balancer. It has the settings that this has fixed. */
  begunMove?: FixedSettings;
  /** With the credentials that a failed update may have put on the machines. */
  begunRotation?: RotationRecord;
}

const volumesNote = z.object({ identity: z.string(), revision: z.number(), dataVolumes: z.array(dataVolume) });
const layoutNote = z.object({ identity: z.string(), layout, rotation: rotationRecord.optional() });
const credentialsNote = z.object({ identity: z.string(), generation: z.number(), credentials: credentials.optional() });
const upgradeNote = z.object({ identity: z.string(), version: z.string() });
const moveNote = z.object({ identity: z.string(), fixed: balancerMove.shape.fixed });

interface Notes {
  layout?: z.output<typeof layoutNote>;
  volumes?: z.output<typeof volumesNote>;
  upgrade?: z.output<typeof upgradeNote>;
  move?: z.output<typeof moveNote>;
  credentials?: z.output<typeof credentialsNote>;
}

/**
 * The state is written at the end of an update. Some things cannot be taken back once they have begun, and so have a
 * note of their own that is written at once: the places of new machines, a rotation and its new kubeconfig, new data
 * volumes, an upgrade, and the move to the cloud's load balancer. No update has both of the last two, so they share a
 * memory. A rotation shares the layout's, since --target would keep a new memory from being made.
 */
export class StateStore {
  private readonly memory: Memory;
  private readonly layoutMemory: Memory;
  private readonly volumesMemory: Memory;
  private readonly upgradeMemory: Memory;
  /** Only a stack that has replaced its kubeconfig has this one. */
  private credentialsMemory?: Memory;
  private notes: Notes = {};

  /** This may be the state of an earlier cluster, after a destroy that spared a volume. */
  stored: Stored = {};
  /** The output `settingsRecord` of the last update. */
  settingsRecord?: unknown;
  /** Whether this update has left something undone. */
  isPartial: boolean = false;

  private constructor(private readonly scope: Scope) {
    const { nameOf, opts } = scope;
    this.memory = new Memory(nameOf("state"), opts);
    this.layoutMemory = new Memory(nameOf("layout"), opts);
    this.volumesMemory = new Memory(nameOf("data-volumes"), opts);
    this.upgradeMemory = new Memory(nameOf("upgrade"), opts);
  }

  static async open(scope: Scope): Promise<StateStore> {
    const store = new StateStore(scope);
    await store.read(scope);
    return store;
  }

  /** What is known of the cluster that the stack last had, which is nearly always the one that it has. */
  get presumed(): Known {
    return this.knownOf(this.notes.layout?.identity ?? this.stored.state?.identity);
  }

  /** `identity` is undefined in a preview that would make a new cluster. */
  knownOf(identity: string | undefined): Known {
    const { layout: placed, volumes, upgrade, move, credentials: rotated } = this.notes;
    const own = this.stored.state?.identity === identity ? this.stored : {};
    const isNoted = volumes && volumes.identity === identity && volumes.revision === (own.state?.revision ?? 0);
    const spared = this.stored.state?.dataVolumes.filter(({ onDestroy }) => onDestroy === "refuse");
    const isAhead =
      rotated && rotated.identity === identity && rotated.generation > (own.state?.rotation?.kubeadmin.generation ?? 0);
    return {
      ...own,
      ...(isAhead && { credentials: rotated.credentials }),
      dataVolumes: (isNoted ? volumes.dataVolumes : (own.state?.dataVolumes ?? spared)) ?? [],
      layout: placed && placed.identity === identity ? placed.layout : own.state?.layout,
      acceptedUpgrade: upgrade?.identity === identity ? upgrade?.version : undefined,
      begunMove: move?.identity === identity ? move?.fixed : undefined,
      begunRotation: placed?.identity === identity ? placed?.rotation : undefined,
    };
  }

  noteLayout(identity: string, next: Layout, rotation: RotationRecord): void {
    const note = JSON.parse(JSON.stringify({ identity, layout: next, rotation })) as z.output<typeof layoutNote>;
    if (isDeepStrictEqual(note, this.notes.layout)) return;
    write(this.layoutMemory, pulumi.runtime.isDryRun() ? "planned" : "done", { note });
  }

  noteVolumes(outcome: Outcome, identity: string, dataVolumes: DataVolume[]): void {
    const known = this.knownOf(identity);
    const note = volumesNote.safeParse({ identity, revision: known.state?.revision ?? 0, dataVolumes }).data;
    if (!isDeepStrictEqual(JSON.parse(JSON.stringify(dataVolumes)), known.dataVolumes)) {
      write(this.volumesMemory, outcome, { note });
    }
  }

  noteUpgrade(outcome: Outcome, identity: string, version: string): void {
    write(this.upgradeMemory, outcome, { note: { identity, version }, move: this.notes.move });
  }

  noteMove(outcome: Outcome, identity: string, fixed: FixedSettings): void {
    write(this.upgradeMemory, outcome, { note: this.notes.upgrade, move: { identity, fixed } });
  }

  noteCredentials(outcome: Outcome, note: z.output<typeof credentialsNote>): void {
    write(this.openCredentials(), outcome, { note: pulumi.secret(note) });
  }

  /** Without `next`, the earlier state stays. Returns the output `state`. */
  save(outcome: Outcome, next?: Stored): State | undefined {
    this.isPartial = outcome === "skipped";
    const { state, credentials: secret } = next ?? this.stored;
    // The earlier one is written too, as it may have just been migrated.
    write(this.memory, this.isPartial ? "done" : outcome, { state, credentials: pulumi.secret(secret) });
    return outcome === "planned" ? (pulumi.unknown as State) : state;
  }

  private openCredentials(): Memory {
    return (this.credentialsMemory ??= new Memory(this.scope.nameOf("new-credentials"), this.scope.opts));
  }

  private async read({ owner }: Scope): Promise<void> {
    const [own, placed, volumes, upgrade] = await Promise.all([
      this.memory.read(["state", "credentials"]),
      this.layoutMemory.read(["note"]),
      this.volumesMemory.read(["note"]),
      this.upgradeMemory.read(["note", "move"]),
    ]);
    const outputs = revealRecords(await readOutputs(owner, [...STORED_KEYS, ...RECORD_KEYS]));
    this.settingsRecord = outputs.settingsRecord;
    this.notes = {
      layout: layoutNote.safeParse(placed.note).data,
      volumes: volumesNote.safeParse(volumes.note).data,
      upgrade: upgradeNote.safeParse(upgrade.note).data,
      move: moveNote.safeParse(upgrade.move).data,
    };
    if (this.notes.layout?.rotation?.kubeadmin.generation)
      this.notes.credentials = credentialsNote.safeParse((await this.openCredentials().read(["note"])).note).data;
    try {
      // The outputs outlive a destroy that was cut short, and are all that the first release has left.
      this.stored = readState(own.state === undefined ? outputs : own);
    } catch (error) {
      if (error instanceof UnreadableState)
        throw new Refusal(`The stack's state ${error.message}\nNothing was changed.`);
      throw error;
    }
  }
}

/** In a preview the values are unknown, so that an update plan allows whatever they turn out to be. */
function write(memory: Memory, outcome: Outcome, values: pulumi.Inputs): void {
  if (outcome === "done") memory.write(values);
  if (outcome === "planned") memory.write(Object.fromEntries(Object.keys(values).map((key) => [key, pulumi.unknown])));
}
