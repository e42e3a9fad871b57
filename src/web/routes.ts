import { readFileSync } from "node:fs";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { type ErrorDetails, toMemoryError, tooLarge } from "../core/errors.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { packagePath, type Store } from "../core/store.js";
import { parseJson } from "../format/decode.js";
import { localize, localizedJson } from "../messages/catalogue.js";
import { LANGUAGES, type Language } from "../messages/language.js";
import { say } from "../messages/web.js";
import { CALLS } from "./calls.js";
import type { Changes } from "./changes.js";
import { guard, type Keys, policy } from "./guard.js";
import { chooseHint } from "./wording.js";

/** A refusal, as the browser gets it. */
export interface Refusal extends ErrorDetails {
  code: string;
  message: string;
}

const ASSETS = [
  ["/", "index.html", "text/html"],
  ["/page.js", "page.js", "text/javascript"],
  ["/style.css", "style.css", "text/css"],
  ["/icon.svg", "icon.svg", "image/svg+xml"],
] as const;

/** The page names its language in each request, since it can switch. Other callers get the user's. */
const findLanguage = (c: Context): Language | undefined =>
  LANGUAGES.find((language) => c.req.query("language") === language);

const respond = (c: Context, value: unknown, status: 200 | 422 | 500): Response =>
  c.body(localizedJson(value, findLanguage(c)), status, { "Content-Type": "application/json" });

export function createRoutes(store: Store, keys: Keys, changes: Changes): Hono {
  const app = new Hono().use(policy, guard(keys));
  for (const [path, file, type] of ASSETS) {
    const text = readFileSync(packagePath("dist", "page", file), "utf8")
      .replaceAll("%TOKEN%", keys.token)
      .replace("%NO_SCRIPT%", localize(say.errors.noScript()));
    app.get(path, (c) => c.body(text, 200, { "Content-Type": `${type}; charset=utf-8` }));
  }
  app.get("/changes", async (c) => c.json(await changes.waitForNext(Number(c.req.query("seen")))));
  const limit = bodyLimit({
    // JSON's escapes can double a text.
    maxSize: MAX_INPUT_BYTES * 2,
    onError() {
      throw tooLarge(MAX_INPUT_BYTES);
    },
  });
  for (const [name, call] of Object.entries(CALLS))
    app.post(`/api/${name}`, limit, async (c) => {
      const input = parseJson(await c.req.text(), localize(say.errors.request(), findLanguage(c)));
      return respond(c, await call(store, input as never, c.req.raw.signal), 200);
    });
  return app.onError((error, c) => {
    const refused = toMemoryError(error);
    const { code, explanation, details } = refused;
    const refusal = { code, message: explanation.cause, ...details, hint: chooseHint(refused) };
    return respond(c, refusal, code === "unexpected" ? 500 : 422);
  });
}
