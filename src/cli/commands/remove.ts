import type { Register } from "../command.js";
import { byIds } from "../run-operations.js";

export const register: Register = byIds("remove", "Retire entries that are no longer true; they are archived");
