// These topics hold errors and rare notices, which are a fifth of a hook's code and which most runs never say. In the
// CLI, each is one file that any bundle requires on first use.
import { basename } from "node:path";

export const LATE_TOPICS = ["changes", "core", "format", "git-run", "inbox", "reply", "secrets", "store", "write"];
export const TOPICS_FOLDER = "cli/messages";

const stub = (topic) =>
  `export const say = new Proxy({}, { get: (_, key) => require("../${TOPICS_FOLDER}/${topic}.js").say[key] });`;

export const lateMessages = {
  name: "late-messages",
  setup(build) {
    const filter = new RegExp(`/messages/(?:${LATE_TOPICS.join("|")})\\.js$`);
    build.onResolve({ filter: /./, namespace: "late-topic" }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter }, ({ path }) => ({ path: basename(path, ".js"), namespace: "late-topic" }));
    build.onLoad({ filter: /./, namespace: "late-topic" }, ({ path }) => ({ contents: stub(path) }));
  },
};
