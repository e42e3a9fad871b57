// Stands in for secretlint's profiler, which is slow to start and keeps every mark for the life of the process.
export const secretLintProfiler = { mark() {} };
