// TRANSITIONAL: goes once its callers import from these files.
export { captureAnyReply } from "./any-reply.js";
export type { Capture } from "./capture.js";
export { acceptAll, acceptProposal, type ListedProposal as Pending, listProposals, rejectProposals } from "./review.js";
