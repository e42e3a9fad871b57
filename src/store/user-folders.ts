import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { joinPath } from "../core/join-path.js";

const XDG_DEFAULTS = { DATA: ".local/share", CONFIG: ".config", CACHE: ".cache" };

export function userFolder(kind: keyof typeof XDG_DEFAULTS): string {
  const given = process.env[`XDG_${kind}_HOME`];
  return joinPath(given && isAbsolute(given) ? given : joinPath(homedir(), XDG_DEFAULTS[kind]), "claude-mem-md");
}
