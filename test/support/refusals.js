// Why a real API would answer 400 to a request, so that no mock is kinder than they are.

const isEmptyList = (value) => Array.isArray(value) && value.length === 0;
const listNames = (tools = []) => tools.map((tool) => tool.name ?? tool.function?.name).filter(Boolean);

function checkNames(tools) {
  const names = listNames(tools);
  if (new Set(names).size < names.length) return "tool names must be unique";
  return names.some((name) => !/^[\w-]{1,128}$/.test(name)) ? "a tool's name does not match the pattern" : undefined;
}

function checkAnthropic({ model, max_tokens, messages = [], tools }) {
  if (!model || !(max_tokens > 0) || messages.length === 0) return "model, max_tokens and messages are required";
  const blocks = messages.flatMap(({ content }) => (typeof content === "string" ? { text: content } : content));
  const texts = blocks.map(({ text }) => text).filter((text) => text !== undefined);
  if (texts.some((text) => !text.trim())) return "text content blocks must contain non-whitespace text";
  if (texts.some((text) => !text.isWellFormed())) return "the request body has half of a surrogate pair";
  return checkNames(tools);
}

function checkGemini({ contents = [], tools = [] }) {
  if (contents.length === 0 || contents.some(({ parts }) => !parts?.length)) return "contents.parts must not be empty";
  const isUnset = (tool) => Object.values(tool).every(isEmptyList);
  return tools.some(isUnset)
    ? "tools[0].tool_type: required one_of 'tool_type' must have one initialized field"
    : undefined;
}

function findRefusal(url, body) {
  const path = url.split("?")[0];
  if (path.endsWith("/v1/messages")) return checkAnthropic(JSON.parse(body));
  if (/generateContent$/i.test(path)) return checkGemini(JSON.parse(body));
  return /\/(?:responses|completions)$/.test(path) ? checkNames(JSON.parse(body).tools) : undefined;
}

/** Answers 400, and returns true, if the real API would. */
export function refuse(request, body, response) {
  const message = request.method === "POST" && findRefusal(request.url, body);
  if (!message) return false;
  const error = { type: "invalid_request_error", code: 400, status: "INVALID_ARGUMENT", message };
  response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify({ type: "error", error }));
  return true;
}
