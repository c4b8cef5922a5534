import { once } from "node:events";
import { createServer } from "node:http";
import { Api } from "../../../../components/clouds/openstack/api";

test("a service gets one call until it has validated the token, and holds up no other service", async () => {
  const events = [];
  const held = [];
  const server = createServer((request, response) => {
    events.push(request.url.replace(/.*\//, ""));
    held.push(response);
    // Each round has two calls. One that came too early would change the order.
    if (held.length < 2) return;
    setTimeout(() => {
      events.push("answers");
      for (const waiting of held.splice(0)) waiting.setHeader("connection", "close").end("{}");
    }, 100);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const endpoints = [{ interface: "public", url: `http://127.0.0.1:${server.address().port}` }];
  const serviceCatalogs = ["compute", "image"].map((type) => ({ type, endpoints }));
  const api = new Api({ tokenId: "token", serviceCatalogs }, "public");

  await Promise.all([
    ...["/first", "/later", "/later"].map((path) => api.find("compute", path)),
    api.find("image", "/first"),
  ]).finally(() => server.close());
  expect(events).toEqual(["first", "first", "answers", "later", "later", "answers"]);
});
