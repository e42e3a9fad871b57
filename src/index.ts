export type { EntryJson as Entry } from "./core/entry.js";
export { type ErrorDetails, MemoryError } from "./core/errors.js";
export type { GivenOperation as Operation } from "./core/operation.js";
export type { Section } from "./core/section.js";
export { deleteUser, openMemory } from "./library/memory.js";
export type * from "./library/types.js";
export type { Language } from "./messages/language.js";
