import type { Register } from "../command.js";
import { byIds } from "../run-operations.js";

export const register: Register = byIds("restore", "Bring archived entries back to their sections");
