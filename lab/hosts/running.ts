/** A machine that the lab has booted. */
export interface Running {
  /** The path under which its file system can be reached, once it has one. */
  root(): string | undefined;
  hasPoweredOff(): boolean;
  stop(): Promise<void>;
}
