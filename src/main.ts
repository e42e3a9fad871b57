import { run } from "./cli/program.js";

void run(process.argv.slice(2));
