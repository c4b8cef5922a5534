// Asks a URL once a second on a new connection, and keeps its name's address for the whole time to live.
// It prints one line of JSON for each request.
/* global AbortSignal */
const { resolve4 } = require("node:dns/promises");
const { get } = require("node:https");
const { setInterval } = require("node:timers");
const { URL } = require("node:url");

const url = new URL(process.argv[2]);
let cached = { until: 0 };

async function resolve() {
  if (Date.now() < cached.until) return cached;
  const [{ address, ttl }] = await resolve4(url.hostname, { ttl: true });
  return (cached = { address, ttl, until: Date.now() + ttl * 1000 });
}

async function ask() {
  const { address, ttl } = await resolve();
  const options = { servername: url.hostname, headers: { host: url.host }, rejectUnauthorized: false, agent: false };
  const outcome = await new Promise((done) => {
    const where = { host: address, port: url.port, path: url.pathname, signal: AbortSignal.timeout(20_000) };
    get({ ...options, ...where }, (response) => done(response.resume().statusCode)).on("error", done);
  });
  return { address, ttl, outcome: String(outcome) };
}

setInterval(async () => {
  const time = new Date().toISOString();
  console.log(JSON.stringify({ time, ...(await ask().catch((error) => ({ outcome: String(error) }))) }));
}, 1000);
