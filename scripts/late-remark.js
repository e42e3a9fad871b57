// Most writes leave the layout of memory.md as it was, and never call remark; but loading it takes 4 ms. Parsing is
// synchronous, so the source cannot use import(). In the CLI, remark is one file that any bundle requires on first use.
export const REMARK_FILE = "cli/remark.js";
export const REMARK_SOURCE =
  'export { unified } from "unified"; export { default as remarkParse } from "remark-parse";';

const LOAD = `require("../${REMARK_FILE}")`;
const SOURCES = {
  unified: `export const unified = () => ${LOAD}.unified();`,
  "remark-parse": `export default function (options) { ${LOAD}.remarkParse.call(this, options); }`,
};

export const lateRemark = {
  name: "late-remark",
  setup(build) {
    build.onResolve({ filter: /^(?:unified|remark-parse)$/ }, ({ path }) => ({ path, namespace: "late" }));
    build.onResolve({ filter: /./, namespace: "late" }, ({ path }) => ({ path, external: true }));
    build.onLoad({ filter: /./, namespace: "late" }, ({ path }) => ({ contents: SOURCES[path] }));
  },
};
