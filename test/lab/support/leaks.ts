import { readdirSync, readFileSync } from "node:fs";
import { inLab } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { machine, onBastion } from "./machines";

/** Collects the command lines of all the lab's processes, for as long as the test file runs. */
export function watchProcesses() {
  const commandLines = new Set();
  const sampler = setInterval(() => {
    for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
      try {
        commandLines.add(readFileSync(`/proc/${pid}/cmdline`, "utf8"));
      } catch {
        // It has ended.
      }
    }
  }, 300);
  afterAll(() => clearInterval(sampler));
  return commandLines;
}

/** Looks for each secret, plain and in base64, wherever none may be. */
export async function findLeaks(stack, secrets, commandLines) {
  // In base64 a text has three spellings, by its offset.
  const encoded = (text) => ["", " ", "  "].map((pad) => btoa(pad + text).slice(4, -4));
  const spellings = secrets.flatMap((secret) => [secret, ...encoded(secret)]);
  // The lab's own cloud is told its keys as arguments.
  const processes = [...commandLines].filter((line) => !line.includes("/opt/lab/serve.py")).join("\n");
  // On a nested host, /run/writable holds the lab's mounts of /proc and /sys.
  const readable = "sudo -u nobody grep --exclude-dir=writable -rsFf - /etc /srv /run /var /tmp /home || true";
  const places = {
    output: stack.transcript,
    state: await run(["find", inLab("state"), "-type", "f", "-path", `*${stack.name}*`, "-exec", "cat", "{}", "+"], {
      maxBuffer: 2 ** 29,
    }),
    processes,
    logs: await onBastion(
      "journalctl --all; cat /var/log/shiftyard/* /var/log/cloud-init*.log /var/log/apt/*.log || true",
    ),
    userData: (await machine("master-0"))?.userData ?? "",
    readableFiles: await onBastion(readable, { input: secrets.join("\n") }),
  };
  expect(places.processes).toContain("ansible-playbook");
  expect(places.logs).toContain("PLAY RECAP");
  expect(places.state).toContain("ciphertext");
  return Object.entries(places).flatMap(([place, text]) =>
    spellings.filter((s) => text.includes(s)).map((s) => `${place}: ${s}`),
  );
}
