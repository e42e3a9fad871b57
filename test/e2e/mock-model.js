// Runs one client against a mock model on loopback, and prints what happened as JSON. It is a program of its own so
// that mock and client can share a network namespace. Reads {command, args, env, reply} on stdin; $URL is the mock.
// With `scripts`, a list of {when, turns}, a request is answered by the first script whose `when` it contains: with the
// tool calls of that script's next turn, and with `reply` once none is left.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import { refuse } from "../support/refusals.js";

const { command, args, env, reply, promptTokens = 1, scripts = [] } = await json(process.stdin);
const usage = { input_tokens: promptTokens, output_tokens: 1 };

function answerClaude(calls) {
  const blocks = calls?.map(({ name, input }) => [
    { type: "tool_use", id: `toolu_${randomUUID()}`, name, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(input) },
  ]) ?? [
    [
      { type: "text", text: "" },
      { type: "text_delta", text: reply },
    ],
  ];
  return [
    {
      type: "message_start",
      message: { id: randomUUID(), type: "message", role: "assistant", model: "x", content: [], usage },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: calls ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ];
}

function answerCodex(calls) {
  const items = calls?.map(({ input, ...call }) =>
    typeof input === "string"
      ? { type: "custom_tool_call", call_id: randomUUID(), ...call, input }
      : { type: "function_call", call_id: randomUUID(), ...call, arguments: JSON.stringify(input) },
  ) ?? [{ type: "message", id: "m", role: "assistant", content: [{ type: "output_text", text: reply }] }];
  return [
    { type: "response.created", response: { id: "r" } },
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response: { id: "r", usage: { ...usage, total_tokens: promptTokens + 1 } } },
  ];
}

function answerGemini(calls) {
  const parts = calls?.map(({ name, input }) => ({ functionCall: { name, args: input } })) ?? [{ text: reply }];
  const candidate = { content: { role: "model", parts }, finishReason: "STOP" };
  return [{ candidates: [candidate], usageMetadata: { promptTokenCount: promptTokens } }];
}

const ROUTES = { "/v1/messages": answerClaude, "/v1/responses": answerCodex, ":streamGenerateContent": answerGemini };

const requests = [];
const server = createServer(async (request, response) => {
  const body = await text(request);
  if (refuse(request, body, response)) return;
  const path = request.url.split("?")[0];
  // Gemini CLI asks for its summary without streaming.
  if (path.endsWith(":generateContent"))
    return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answerGemini()[0]));
  const [, answer] = Object.entries(ROUTES).find(([end]) => path.endsWith(end)) ?? [];
  if (!answer || request.method !== "POST") return response.writeHead(404).end();
  requests.push(body);
  const events = answer(scripts.find(({ when }) => body.includes(when))?.turns.shift());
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
