import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorCode, MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/web.js";
import { listEntries } from "../search/list.js";
import { Changes } from "./changes.js";
import { Keys, LOOPBACK } from "./guard.js";
import { createRoutes } from "./routes.js";

/** Browsers keep a page's theme and language by port, so the same one is used whenever it is free. */
const USUAL_PORT = 4637;

export interface Page {
  /** The address, with its token. */
  url: string;
  /** Shows the page in the user's browser. */
  open(): Promise<unknown>;
}

/** Serves the page for as long as the process lives. @throws {MemoryError} if the memory is broken or the port taken. */
export async function servePage(store: Store, port?: number): Promise<Page> {
  await listEntries(store);
  const [keys, changes] = [new Keys(), new Changes()];
  const server = createServer(getRequestListener(createRoutes(store, keys, changes).fetch));
  await listen(server, port ?? USUAL_PORT).catch((error: unknown) => {
    if (port === undefined) return listen(server, 0);
    const explain = { EADDRINUSE: say.errors.portInUse, EACCES: say.errors.portClosed }[errorCode(error) ?? ""];
    throw explain ? new MemoryError("port", explain({ port })) : error;
  });
  await changes.follow(store);
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/?token=${keys.token}`,
    open: async () => (await import("open")).default(`${origin}/?token=${keys.issueTicket()}`),
  };
}

const listen = (server: Server, port: number): Promise<unknown> => once(server.listen(port, LOOPBACK), "listening");
