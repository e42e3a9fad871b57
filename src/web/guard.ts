import { randomBytes } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { timingSafeEqual } from "hono/utils/buffer";

export const LOOPBACK = "127.0.0.1";

export interface Keys {
  token: string;
  /** Other users can read a browser's command line, so it gets a stand-in for the token that works once. */
  issueTicket(): string;
  redeem(ticket: string): boolean;
}

export function createKeys(): Keys {
  const random = (): string => randomBytes(16).toString("hex");
  const tickets = new Set<string>();
  return {
    token: random(),
    issueTicket() {
      const ticket = random();
      tickets.add(ticket);
      return ticket;
    },
    redeem: (ticket) => tickets.delete(ticket),
  };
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
    if (!OWN_HOST.test(host)) return c.text(`This page answers only at ${LOOPBACK} or localhost.\n`, 403);
    if (origin !== undefined && origin !== `http://${host}`) return c.text("Other sites may not use this page.\n", 403);
    if (await timingSafeEqual(given, keys.token)) return next();
    if (keys.redeem(given)) return c.redirect(`/?token=${keys.token}`);
    return c.text(
      "Open the whole address that `claude-mem ui` printed; its token is new each time.\n请打开 `claude-mem ui` 输出的完整地址，其中的 token 每次启动都会更换。\n",
      403,
    );
  };
