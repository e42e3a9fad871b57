import { randomBytes } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { timingSafeEqual } from "hono/utils/buffer";
import { localize } from "../messages/catalogue.js";
import { say } from "../messages/web.js";

export const LOOPBACK = "127.0.0.1";

const createKey = (): string => randomBytes(16).toString("hex");

export class Keys {
  readonly token = createKey();
  readonly tickets = new Set<string>();

  /** Other users can read a browser's command line, so it gets a stand-in for the token that works once. */
  issueTicket(): string {
    const ticket = createKey();
    this.tickets.add(ticket);
    return ticket;
  }
}

const [SELF, NONE] = [["'self'"], ["'none'"]];

export const policy = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
});

/** Any port will do, so that a forwarded one works; another name means that someone's DNS points here. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

export const guard =
  (keys: Keys): MiddlewareHandler =>
  async (c, next) => {
    c.header("Cache-Control", "no-store");
    const [host = "", origin, given = ""] = [c.req.header("host"), c.req.header("origin"), c.req.query("token")];
    if (!OWN_HOST.test(host)) return c.text(`${localize(say.errors.otherHost({ address: LOOPBACK }))}\n`, 403);
    if (origin !== undefined && origin !== `http://${host}`)
      return c.text(`${localize(say.errors.otherOrigin())}\n`, 403);
    if (await timingSafeEqual(given, keys.token)) return next();
    if (keys.tickets.delete(given)) return c.redirect(`/?token=${keys.token}`);
    // In every language, since no page is there yet to choose one.
    return c.text(`${Object.values(say.errors.noToken()).join("\n")}\n`, 403);
  };
