// Most writes leave the layout of memory.md as it was, and never call remark; but loading it takes 4 ms. Parsing is
// synchronous, so the source cannot use import(). In the CLI, remark is a chunk that is required on first use.
export const REMARK_ENTRY = "late:entry";

const SOURCES = {
  [REMARK_ENTRY]: 'export { unified } from "unified"; export { default as remarkParse } from "remark-parse";',
  unified: 'export const unified = () => require("./remark.js").unified();',
  "remark-parse": 'export default function (options) { require("./remark.js").remarkParse.call(this, options); }',
};

export const lateRemark = {
  name: "late-remark",
  setup(build) {
    build.onResolve({ filter: /^(?:late:entry|unified|remark-parse)$/ }, ({ path, namespace }) =>
      namespace === "late" ? null : { path, namespace: "late" },
    );
    build.onResolve({ filter: /^\.\/remark\.js$/, namespace: "late" }, ({ path }) => ({ path, external: true }));
    build.onLoad({ filter: /./, namespace: "late" }, ({ path }) => ({ contents: SOURCES[path], resolveDir: "." }));
  },
};
