export { captureAnyReply } from "./inbox/any-reply.js";
export { type Capture, capture, captureReply } from "./inbox/capture.js";
export {
  type Acceptance,
  acceptAll,
  acceptCandidate,
  listCandidates,
  type Pending,
  rejectCandidates,
} from "./inbox/review.js";
