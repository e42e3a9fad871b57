// Changes that the build makes to what it bundles. Each fails the build if its file no longer has the text.
import { readFileSync } from "node:fs";

const patch = (name, filter, change) => ({
  name,
  setup(build) {
    build.onLoad({ filter }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const contents = change(source);
      if (contents === source) throw new Error(`The patch "${name}" no longer applies to ${path}.`);
      return { contents, loader: "default" };
    });
  },
});

/** `open` looks for a script beside itself, unless it has no URL: then it knows that it is bundled. */
export const bundledOpen = patch("bundled open", /node_modules[\\/]open[\\/]index\.js$/, (source) =>
  source.replaceAll("import.meta.url", '""'),
);

/** Commander needs it only for subcommands that are programs. It loads Node's streams and sockets, which takes 3 ms. */
export const lateChildProcess = patch("late child_process", /commander[\\/]lib[\\/]command\.js$/, (source) =>
  source
    .replace("const childProcess = require('node:child_process');", "")
    .replaceAll("childProcess.", "require('node:child_process')."),
);

/** Only `which`'s synchronous half is used. Loading the other's module takes 2 ms. */
export const latePromises = patch("late fs/promises", /isexe[\\/]dist[\\/]commonjs[\\/]index\.min\.js$/, (source) =>
  source.replaceAll('require("node:fs/promises")', '{ stat: (path) => require("node:fs/promises").stat(path) }'),
);

/** Turns each of main.ts's imports into a load of the bundle that its expression names. */
export const separateBundles = (bundles) =>
  patch("separate bundles", /src[\\/]main\.ts$/, (source) =>
    source.replace(
      /import\("(.*?)"\)/g,
      (_, path) => `Promise.resolve(module.require(["..", ${bundles[path]}, "main.js"].join("/")))`,
    ),
  );
