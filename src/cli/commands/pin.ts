import type { Register } from "../command.js";
import { byIds } from "../run-operations.js";

export const register: Register = byIds("pin", "Keep entries from ever ageing out");
