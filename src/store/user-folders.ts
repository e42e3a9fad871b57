import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

const XDG_DEFAULTS = { DATA: ".local/share", CONFIG: ".config", CACHE: ".cache" };

export function userFolder(kind: keyof typeof XDG_DEFAULTS): string {
  const given = process.env[`XDG_${kind}_HOME`];
  return join(given && isAbsolute(given) ? given : join(homedir(), XDG_DEFAULTS[kind]), "claude-mem-md");
}
