/** A machine that the lab has booted. */
export interface Running {
  /** The path under which its file system can be reached, once it has one. */
  root(): string | undefined;
  /** Keeps what runs inside it going. */
  tend?(): Promise<void>;
  hasPoweredOff(): boolean;
  stop(): Promise<void>;
}
