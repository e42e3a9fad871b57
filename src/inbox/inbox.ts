export { captureAnyReply } from "./any-reply.js";
export { type Capture, capture, captureReply } from "./capture.js";
export {
  type Acceptance,
  acceptAll,
  acceptProposal,
  listProposals,
  type Pending,
  rejectProposals,
} from "./review.js";
