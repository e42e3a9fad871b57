// Runs one client against a mock model on loopback, and prints what happened as JSON. It is a program of its own so
// that mock and client can share a network namespace. Reads {command, args, env, reply} on stdin; $URL is the mock.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";

const { command, args, env, reply, promptTokens = 1 } = await json(process.stdin);

const GEMINI_REPLY = {
  candidates: [{ content: { role: "model", parts: [{ text: reply }] }, finishReason: "STOP" }],
  usageMetadata: { promptTokenCount: promptTokens },
};
const STREAMS = {
  "/v1/messages": [
    {
      type: "message_start",
      message: {
        id: `m${Date.now()}`,
        type: "message",
        role: "assistant",
        model: "x",
        content: [],
        usage: { input_tokens: promptTokens, output_tokens: 1 },
      },
    },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: reply } },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ],
  "/v1/responses": [
    { type: "response.created", response: { id: "r" } },
    {
      type: "response.output_item.done",
      item: { type: "message", id: "m", role: "assistant", content: [{ type: "output_text", text: reply }] },
    },
    {
      type: "response.completed",
      response: { id: "r", usage: { input_tokens: promptTokens, output_tokens: 1, total_tokens: promptTokens + 1 } },
    },
  ],
  ":streamGenerateContent": [GEMINI_REPLY],
};

const requests = [];
const server = createServer(async (request, response) => {
  const body = await text(request);
  const path = request.url.split("?")[0];
  // Gemini CLI asks for its summary without streaming.
  if (path.endsWith(":generateContent"))
    return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(GEMINI_REPLY));
  const [, events] = Object.entries(STREAMS).find(([end]) => path.endsWith(end)) ?? [];
  if (!events || request.method !== "POST") return response.writeHead(404).end();
  requests.push(body);
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(
    events.map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`).join(""),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");

const withUrl = (value) => value.replaceAll("$URL", `http://127.0.0.1:${server.address().port}`);
const client = spawn(command, args.map(withUrl), {
  env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, withUrl(value)])),
  stdio: ["ignore", "pipe", "pipe"],
  timeout: 90_000,
  killSignal: "SIGKILL",
});
const [stdout, stderr, [status]] = await Promise.all([text(client.stdout), text(client.stderr), once(client, "close")]);
server.closeAllConnections();
server.close();
console.log(JSON.stringify({ status, output: stdout + stderr, requests }));
