// A chat that remembers each user from one run to the next.
//
//   npm install @anthropic-ai/sdk
//   ANTHROPIC_API_KEY=… node chat.js alice [folder]
import { createInterface } from "node:readline";
import Anthropic from "@anthropic-ai/sdk";
import { MemoryError, openMemory } from "claude-mem-md";

const [userId = "guest", folder = "chat-data"] = process.argv.slice(2);
const memory = await openMemory(folder, { userId });
const client = new Anthropic();
const messages = [];

async function answer(question) {
  messages.push({ role: "user", content: question });
  const { content } = await client.messages.create({
    model: process.env.ANTHROPIC_MODEL ?? "claude-sonnet-5-6",
    max_tokens: 4096,
    system: await memory.systemPrompt({ for: question }),
    messages,
  });
  const reply = content.map((block) => (block.type === "text" ? block.text : "")).join("");
  messages.push({ role: "assistant", content: reply });
  return reply;
}

async function remember(reply) {
  try {
    const { changes } = await memory.apply(reply);
    for (const { kind, entry } of changes) console.error(`(${kind}: ${entry.text})`);
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    console.error(`(not saved: ${error.message})`);
  }
}

console.error(`Chatting as ${userId}; Ctrl-D ends it. The memory is in ${memory.folder}`);
for await (const question of createInterface({ input: process.stdin })) {
  if (!question.trim()) continue;
  const reply = await answer(question);
  console.log(reply.replace(/```memory\n[\s\S]*?```/g, "").trim());
  await remember(reply);
}
