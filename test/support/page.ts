import { once } from "node:events";
import http from "node:http";

/** Starts `claude-mem ui` in `repo`, and waits for its address. */
export async function startPage(repo, args = ["--no-open", "--port", "0"], options = {}) {
  const started = repo.start(["ui", ...args], options);
  await Promise.race([once(started.child.stdout, "data"), started.finished]);
  if (!started.output.stdout) throw new Error(started.output.stderr);
  const url = new URL(started.output.stdout.trim());

  // Not fetch, which sets Host and Origin itself.
  async function request(path, { body = undefined, headers = {} } = {}) {
    const sent = http.request(new URL(path, url), {
      method: body === undefined ? "GET" : "POST",
      headers,
      agent: false,
    });
    const [response] = await once(sent.end(body), "response");
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, headers: response.headers, text };
  }
  const call = async (name, input = {}) =>
    JSON.parse((await request(`/api/${name}${url.search}`, { body: JSON.stringify(input) })).text);
  return { ...started, url, request, call };
}

/** Fills the inbox as an assistant's reply does. */
export const propose = (repo, reply) =>
  repo.run(["hook"], { input: JSON.stringify({ hook_event_name: "Stop", last_assistant_message: reply }) });
