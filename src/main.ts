const args = process.argv.slice(2);

// The hook runs on every prompt and has no options, so it does without the option parser.
if (args.length === 1 && args[0] === "hook") void import("./cli/run-hook.js").then(({ runHook }) => runHook());
else void import("./cli/program.js").then(({ run }) => run(args));
