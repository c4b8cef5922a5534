// What a program needs to take settings: their schema, what it says of each key, and the check.
import { checkSettings, type Checked } from "./check";
import { describeSetting, keysOf, type Description } from "./describe";
import { schema, type Config } from "./schema";

export { checkSettings, type Checked } from "./check";
export { describeSetting, keysOf, type Description } from "./describe";
export { schema, type Config } from "./schema";
