// Builds dist/page/: everything that the browser loads for `claude-mem ui`.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const SOURCE = "src/integrations/page/browser";

export const buildPage = () =>
  build({
    entryPoints: {
      page: `${SOURCE}/main.tsx`,
      style: `${SOURCE}/styles/index.css`,
      index: `${SOURCE}/index.html`,
      icon: `${SOURCE}/icon.svg`,
    },
    outdir: "dist/page",
    bundle: true,
    format: "esm",
    target: ["chrome123", "firefox124", "safari17.5"],
    loader: { ".html": "copy", ".svg": "copy" },
    charset: "utf8",
    minify: !process.env.CMEM_DEBUG,
    legalComments: "none",
    metafile: true,
  });

/** `open` looks for a script beside itself, unless it has no URL: then it knows that it is bundled. */
export const bundledOpen = {
  name: "bundled-open",
  setup(build) {
    build.onLoad({ filter: /node_modules[\\/]open[\\/]index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("import.meta.url", '""'),
    }));
  },
};
