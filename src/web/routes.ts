import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { type ErrorDetails, toMemoryError, tooLarge } from "../core/errors.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import type { Store } from "../core/store.js";
import { packagePath } from "../core/store.js";
import { parseJson } from "../format/decode.js";
import { localizedJson } from "../messages/catalogue.js";
import { CALLS } from "./calls.js";
import type { Changes } from "./changes.js";
import { guard, type Keys, policy } from "./guard.js";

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

export function createRoutes(store: Store, keys: Keys, changes: Changes): Hono {
  const app = new Hono().use(policy, guard(keys));
  for (const [path, file, type] of ASSETS) {
    const text = readFileSync(packagePath("dist", "page", file), "utf8").replaceAll("%TOKEN%", keys.token);
    app.get(path, (c) => c.body(text, 200, { "Content-Type": `${type}; charset=utf-8` }));
  }
  app.get("/changes", async (c) => c.json(await changes.after(Number(c.req.query("seen")))));
  const limit = bodyLimit({
    // JSON's escapes can double a text.
    maxSize: MAX_INPUT_BYTES * 2,
    onError() {
      throw tooLarge(MAX_INPUT_BYTES);
    },
  });
  for (const [name, call] of Object.entries(CALLS))
    app.post(`/api/${name}`, limit, async (c) =>
      c.body(localizedJson(await call(store, parseJson(await c.req.text(), "the request") as never)), 200, {
        "Content-Type": "application/json",
      }),
    );
  return app.onError((error, c) => {
    const { code, message, details } = toMemoryError(error);
    return c.json({ code, message, ...details } satisfies Refusal, code === "unexpected" ? 500 : 422);
  });
}
