import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { downloadImage } from "../../../components/image-download";

const IMAGE = "a disk image";
const sha256 = createHash("sha256").update(IMAGE).digest("hex");
const FILES = {
  "/image.gz": gzipSync(IMAGE),
  "/image.xz": Buffer.from(
    "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQALYSBkaXNrIGltYWdlAHUmgfav5uD4AAEkDKYY2NgftvN9AQAAAAAEWVo=",
    "base64",
  ),
  "/other.gz": gzipSync("another image"),
  "/cut.gz": gzipSync(IMAGE).subarray(0, 15),
};

let server, cache;

beforeEach(async () => {
  server = createServer(({ url }, response) => response.writeHead(FILES[url] ? 200 : 404).end(FILES[url]));
  await once(server.listen(0, "127.0.0.1"), "listening");
  cache = mkdtempSync(join(tmpdir(), "shiftyard-"));
  Object.assign(process.env, { XDG_CACHE_HOME: cache, no_proxy: "*" });
});

afterEach(() => {
  server.close().closeAllConnections();
  rmSync(cache, { recursive: true });
});

const download = (path) => downloadImage({ url: `http://127.0.0.1:${server.address().port}${path}`, sha256 });

test.each(["/image.gz", "/image.xz"])("%s is unpacked, and not fetched again", async (path) => {
  const file = await download(path);
  expect(readFileSync(file, "utf8")).toBe(IMAGE);
  expect(await download("/gone.gz")).toBe(file);
});

test.each([
  ["/other.gz", /does not match the checksum/],
  ["/cut.gz", /Cannot download .*cut\.gz/],
  ["/gone.gz", /status 404.*coreosImage/s],
])("%s is refused, and leaves no file", async (path, message) => {
  await expect(download(path)).rejects.toThrow(message);
  expect(readdirSync(join(cache, "shiftyard"))).toEqual([]);
});
