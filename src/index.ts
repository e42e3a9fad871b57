export { type ErrorDetails, MemoryError } from "./errors.js";
export { deleteUser, openMemory } from "./integrations/library/memory.js";
export type {
  ApplyOptions,
  Memory,
  OpenOptions,
  PromptOptions,
  Recalled,
  RecallOptions,
  Receipt,
} from "./integrations/library/types.js";
export type { EntryJson as Entry } from "./memory/entry.js";
export type { PublicOperation as Operation } from "./memory/operation.js";
export type { Language, Section } from "./memory/section.js";
