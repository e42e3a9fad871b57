import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { onTestFinished } from "vitest";
import { refuse } from "./refusals.js";

/** A stand-in for the Anthropic API on loopback, which gives `replies` in turn. A number is an HTTP error. */
export async function mockApi(...replies: (string | number)[]) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const sent = Buffer.concat(await request.toArray()).toString();
    requests.push({ key: request.headers.authorization, ...JSON.parse(sent) });
    if (refuse(request, sent, response)) return;
    const reply = replies.shift() ?? 400;
    const isError = typeof reply === "number";
    const body = isError
      ? { type: "error", error: { type: "authentication_error", message: "invalid x-api-key" } }
      : { type: "message", role: "assistant", content: [{ type: "text", text: reply }], stop_reason: "end_turn" };
    response.writeHead(isError ? reply : 200, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return {
    requests,
    env: { ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`, ANTHROPIC_API_KEY: "dummy" },
  };
}

/** Leaves only the repository's scratch folder on its PATH, so that no real assistant can ever be started. */
export function withoutAssistants(repo) {
  repo.env.PATH = path.join(repo.top, "bin");
  return repo;
}

/** Puts a program on the scratch PATH that prints `stdout`, and returns a reader of the calls that it got. */
export function standIn(repo, name, stdout, status = 0) {
  const log = path.join(repo.top, `${name}.calls`);
  const program = `#!${process.execPath}
const fs = require("node:fs");
const files = fs.readdirSync(".", { recursive: true });
const call = { args: process.argv.slice(2), input: fs.readFileSync(0, "utf8"), cwd: process.cwd(), env: process.env, files };
fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(call) + "\\n");
fs.writeSync(1, ${JSON.stringify(stdout)});
process.exitCode = ${status};`;
  fs.writeFileSync(path.join(repo.top, "bin", name), program, { mode: 0o755 });
  return () =>
    fs.existsSync(log)
      ? fs
          .readFileSync(log, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
}
