// Runs one client against a mock model on loopback, and prints what happened as JSON. It is a program of its own so
// that mock and client can share a network namespace. Reads {command, args, env, reply} on stdin; $URL is the mock.
// With `scripts`, a list of {when, turns}, a request is answered by the first script whose `when` it contains: with the
// words and tool calls of that script's next turn, and with `reply` once none is left.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import { refuse } from "../support/refusals.js";

const { command, args, env, reply, promptTokens = 1, scripts = [] } = await json(process.stdin);
const usage = { input_tokens: promptTokens, output_tokens: 1 };

function answerClaude(words, calls) {
  const blocks = [
    ...words.map((text) => [
      { type: "text", text: "" },
      { type: "text_delta", text },
    ]),
    ...calls.map(({ name, input }) => [
      { type: "tool_use", id: `toolu_${randomUUID()}`, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]),
  ];
  const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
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
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ];
}

function answerCodex(words, calls) {
  const items = [
    ...words.map((text) => ({
      type: "message",
      id: randomUUID(),
      role: "assistant",
      content: [{ type: "output_text", text }],
    })),
    ...calls.map(({ input, ...call }) =>
      typeof input === "string"
        ? { type: "custom_tool_call", call_id: randomUUID(), ...call, input }
        : { type: "function_call", call_id: randomUUID(), ...call, arguments: JSON.stringify(input) },
    ),
  ];
  return [
    { type: "response.created", response: { id: "r" } },
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response: { id: "r", usage: { ...usage, total_tokens: promptTokens + 1 } } },
  ];
}

function answerGemini(words, calls) {
  const parts = [
    ...words.map((text) => ({ text })),
    ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
  ];
  const candidate = { content: { role: "model", parts }, finishReason: "STOP" };
  return [{ candidates: [candidate], usageMetadata: { promptTokenCount: promptTokens } }];
}

function answerChat(words, calls, tokens = promptTokens) {
  const tool_calls = calls.map(({ name, input }, index) => ({
    index,
    id: `call_${randomUUID()}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const chunk = { id: randomUUID(), object: "chat.completion.chunk", created: 1, model: "mock" };
  const counts = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: "assistant", content: words.join(""), tool_calls } }] },
    {
      ...chunk,
      choices: [{ index: 0, delta: {}, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
      usage: counts,
    },
  ];
}

const ROUTES = {
  "/v1/chat/completions": answerChat,
  "/v1/messages": answerClaude,
  "/v1/responses": answerCodex,
  ":streamGenerateContent": answerGemini,
};

const requests = [];
const server = createServer(async (request, response) => {
  const body = await text(request);
  if (refuse(request, body, response)) return;
  const path = request.url.split("?")[0];
  // Gemini CLI asks for its summary without streaming.
  if (path.endsWith(":generateContent"))
    return response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify(answerGemini([reply], [])[0]));
  const [, answer] = Object.entries(ROUTES).find(([end]) => path.endsWith(end)) ?? [];
  if (!answer || request.method !== "POST") return response.writeHead(404).end();
  requests.push(body);
  const turn = scripts.find(({ when }) => body.includes(when))?.turns.shift() ?? [reply];
  // A number in a turn is the size of the prompt to report for it, in a chat completion.
  const tokens = turn.find((part) => typeof part === "number");
  const isWords = (part) => typeof part === "string";
  const events = answer(
    turn.filter(isWords),
    turn.filter((part) => typeof part === "object"),
    tokens,
  );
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
