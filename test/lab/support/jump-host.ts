import { connect } from "node:net";
import { pipeline } from "node:stream";
import { Server, utils } from "ssh2";
import { newSshKey } from "../../support/stacks";

/** An SSH server that only forwards, and whose onward connections come from its own address. */
export function startJumpHost(host) {
  const [hostKey, userKey] = [newSshKey(), newSshKey()];
  const allowed = utils.parseKey(userKey.publicKey).getPublicSSH();
  const clients = new Set();
  const server = new Server({ hostKeys: [hostKey.privateKey] }, (client) => {
    clients.add(client.on("error", () => {}));
    client.on("authentication", (attempt) =>
      attempt.method === "publickey" && attempt.key.data.equals(allowed) ? attempt.accept() : attempt.reject(),
    );
    client.on("tcpip", (accept, reject, { destIP, destPort }) => {
      const onward = connect({ host: destIP, port: destPort, localAddress: host }).once("error", () => reject());
      onward.once("connect", () => {
        const channel = accept();
        pipeline(channel, onward.removeAllListeners("error"), channel, () => {});
      });
    });
  }).listen(2222, host);
  return {
    settings: { host, port: 2222, user: "jumper", hostKey: hostKey.publicKey },
    privateKey: userKey.privateKey,
    stop() {
      for (const client of clients) client.end();
      server.close();
    },
  };
}
