// Builds dist/page/: everything that the browser loads for `claude-mem ui`.
import { build } from "esbuild";

const SOURCE = "src/web/browser";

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
