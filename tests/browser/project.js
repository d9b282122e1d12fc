// A project in a temporary folder, with scripted models on a loopback socket.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";

/** Would run, or fetch something, if the page took it for markup. */
export const MARKUP =
  '</script><!--<script>window.broken = true</script><img src="x.png" onerror="window.broken = true">';

/** @typedef {{ model: string, messages: { role: string, content: string }[] }} Request */

let greetings = 0;

/**
 * `old` does all things right. `new` invents a DOI, takes the wrong tool, and greets only every other time.
 * @param {Request} request
 */
function reply({ model, messages }) {
  const prompt = messages.findLast(({ role }) => role === "user")?.content ?? "";
  const hasCalled = messages.at(-1)?.role === "tool";
  const call = (/** @type {string} */ name, /** @type {object} */ given) => ({
    tool_calls: [{ id: "call", type: "function", function: { name, arguments: JSON.stringify(given) } }],
  });
  if (prompt.includes("整洁"))
    return hasCalled ? { content: MARKUP } : call("lookup", { query: 'a, "b": {c}', also: [MARKUP] });
  if (prompt.includes("DOI")) return { content: `📚 这篇的 DOI 是 10.5555/tidy.${model === "new" ? 7 : 1}。` };
  if (prompt.includes("合集"))
    return hasCalled ? { content: "有两个。" } : call(model === "new" ? "lookup" : "browse", {});
  return { content: model === "new" && greetings++ % 2 ? "嗯。" : "你好。" };
}

export async function openProject() {
  const folder = await mkdtemp(join(tmpdir(), "rehearsal-browser-"));
  await cp(fileURLToPath(new URL("../data/reports", import.meta.url)), folder, { recursive: true });
  const server = createServer(async (request, response) => {
    const message = { role: "assistant", ...reply(JSON.parse(await text(request))) };
    const choices = [{ index: 0, message, finish_reason: "tool_calls" in message ? "tool_calls" : "stop" }];
    response.end(JSON.stringify({ choices, usage: { prompt_tokens: 1200, completion_tokens: 20 } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const binary = resolve(process.env.REHEARSAL ?? "target/debug/rehearsal");

  /** @type {(...args: string[]) => Promise<void>} A failed gate is no failure of the command. */
  const rehearsal = (...args) =>
    new Promise((done, fail) => {
      execFile(binary, args, { cwd: folder, env: {}, maxBuffer: 1 << 26 }, (error) =>
        error && error.code !== 1 ? fail(error) : done(),
      );
    });
  const runSuite = (/** @type {string} */ suite, /** @type {string[]} */ ...flags) =>
    rehearsal("run", suite, "--base-url", `http://127.0.0.1:${port}/v1`, ...flags);
  return {
    rehearsal,
    run: (/** @type {string[]} */ ...flags) => runSuite("shelf", ...flags),
    runSuite,
    read: (/** @type {string} */ file) => readFile(join(folder, file), "utf8"),
    write: (/** @type {string} */ file, /** @type {string} */ content) => writeFile(join(folder, file), content),
    url: (/** @type {string} */ file) => pathToFileURL(join(folder, file)).href,
    async close() {
      server.close();
      await rm(folder, { recursive: true });
    },
  };
}
