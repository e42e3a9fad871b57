import type { Register } from "../command.js";
import { byIds } from "../run-operations.js";

export const register: Register = byIds("unpin", "Let pinned entries age again");
