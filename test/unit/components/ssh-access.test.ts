import { once } from "node:events";
import { Server } from "ssh2";
import { waitForSsh } from "../../../components/ssh-access";
import { newSshKey, planOf } from "../../support/stacks";

test.each([
  [true, /demands a second factor\.\n.*gcp\.osLoginTwoFactor/],
  [false, /rejected the stack's key/],
])("an sshd that takes the key (%s) and still says no is diagnosed", async (takesKey, message) => {
  const [host, own] = [newSshKey(), newSshKey()];
  const server = new Server({ hostKeys: [host.privateKey] }, (client) =>
    client
      .on("error", () => undefined)
      .on("authentication", (attempt) =>
        takesKey && !attempt.signature ? attempt.accept() : attempt.reject(["keyboard-interactive"], takesKey),
      ),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const access = {
    host: "127.0.0.1",
    port: server.address().port,
    user: "me",
    hostKey: host.publicKey,
    privateKey: own.privateKey,
  };
  await expect(waitForSsh(access, 1, planOf({ cloud: "gcp" })).finally(() => server.close())).rejects.toThrow(message);
});
