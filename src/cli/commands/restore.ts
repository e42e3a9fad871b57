export { registerIdCommand as register } from "../run-operations.js";
