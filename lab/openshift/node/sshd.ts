import { Server, utils } from "ssh2";
import { newKey } from "../../pki";
import { journal } from "./journal";

/** Lets `core` in with the keys of install-config.yaml, for the two things that an install does over SSH. */
export function serveSsh(authorizedKeys: string): void {
  const keys = authorizedKeys.split("\n").map((line) => utils.parseKey(line));
  new Server({ hostKeys: [newKey()] }, (client) => {
    client.on("error", () => undefined);
    client.on("authentication", (attempt) => {
      if (attempt.method !== "publickey" || attempt.username !== "core") return attempt.reject(["publickey"]);
      const known = keys.some((key) => !(key instanceof Error) && key.getPublicSSH().equals(attempt.key.data));
      return known ? attempt.accept() : attempt.reject(["publickey"]);
    });
    client.on("session", (open) =>
      open().on("exec", (accept, _, { command }) => {
        const [gathers, powersOff] = [
          /installer-gather\.sh|^sudo journalctl/.test(command),
          /^sudo (systemctl )?poweroff/.test(command),
        ];
        const channel = accept();
        if (gathers) channel.write(`${journal.join("\n")}\n`);
        if (powersOff) setTimeout(() => process.exit(0), 500);
        channel.exit(gathers || powersOff ? 0 : 127);
        channel.end();
      }),
    );
  }).listen(22);
}
