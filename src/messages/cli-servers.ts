// The commands that run until they are stopped.
import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-servers.js";

const en = {
  ui: {
    help: "See, tidy and review the memory in your browser",
    port: "listen on this port; 0 takes any free one",
    noOpen: "only print the address",
    badPort: "Give a number from 0 to 65535.",
    showing: "Showing {file} to this computer only. Press Ctrl-C to stop.",
    noBrowser: "No browser could be started; open the address yourself.",
  },
  mcp: {
    help: "Serve the memory to an MCP client, over standard input and output",
    waiting: "Waiting for an MCP client; `claude-mem setup` registers this server. Ctrl-C stops.",
  },
  watch: {
    help: "Check the memory on every save, and keep a file filled with its block",
    out: "keep this file filled with the current block",
    drop: "move replies that are saved in this folder into the inbox",
    short: "write the short block",
    personal: "write your personal memory too",
    watching: "Watching {file}; Ctrl-C stops.",
    watchingBoth: "Watching {file} and {folder}; Ctrl-C stops.",
    wrote: "Wrote {file}",
    invalid: "The memory has errors.",
    noUpdate: "{file} holds no memory update, and stays where it is.",
  },
} as const;

export const say = localized(catalogue(en, zh));
