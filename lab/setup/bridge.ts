import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../places";
import { createEnvironment } from "./conda";
import { part } from "./part";

const SOURCE = join(CHECKOUT, "lab/pulumi/bridge");
const GO = "go-nocgo=1.26.3";

const recipe = [GO, ...["go.mod", "main.go"].map((file) => readFileSync(join(SOURCE, file), "utf8"))];

export const bridge = part("bridge", recipe, async (folder, step) => {
  const work = join(folder, "work");
  await createEnvironment(step, join(work, "go"), [GO]);
  const env = {
    CGO_ENABLED: "0",
    GOTOOLCHAIN: "local",
    GOROOT: undefined,
    GOPATH: join(work, "path"),
    GOCACHE: join(work, "cache"),
    GOGC: "400",
  };
  // It only passes messages on, so a build without optimisation, which is much quicker, costs nothing.
  const flags = ["-buildvcs=false", "-modcacherw", "-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w"];
  await step([join(work, "go/bin/go"), "build", ...flags, "-o", join(folder, "bridge"), "."], { cwd: SOURCE, env });
  rmSync(work, { recursive: true });
});
