import fc from "fast-check";
import { expect, test } from "vitest";
import { findPairs, updatePairs } from "../../src/core/contradictions/contradictions.js";

const entry = (text, at, fields = {}) => ({ id: `id${at}`, section: "conventions", text, paths: [], ...fields });
const clash = (a, b, pathsA = [], pathsB = []) =>
  findPairs([entry(a, 0, { paths: pathsA }), entry(b, 1, { paths: pathsB })]).length > 0;

const CONTRADICTING = [
  ["`UPLOAD_LIMIT` caps uploads at 2.0 MB.", "Uploads may be up to 50 MB, see `UPLOAD_LIMIT`."],
  ["`UPLOAD_LIMIT` caps uploads at 10 MB.", "Uploads may be up to 50 MB, see `UPLOAD_LIMIT`."],
  ["`renewLease` 最多重试 3 次。", "`renewLease` 失败后会重试 5 次再放弃。"],
  ["`CACHE_TTL` is in seconds.", "Give `CACHE_TTL` in milliseconds, as the client expects."],
  ["`CACHE_TTL` 的单位是秒。", "配置 `CACHE_TTL` 时以毫秒为单位。"],
  ["`findUser` returns null when the user is missing.", "`findUser` throws NotFoundError when the user is missing."],
  ["`listOrders` 返回数组。", "`listOrders` 返回一个游标。"],
  ["`exportCsv` supports streaming for large tables.", "`exportCsv` does not support streaming; it loads all first."],
  ["`strictDates` is on by default.", "You have to turn `strictDates` on yourself; it is off by default."],
  ["use yarn", "use bun, not yarn"],
  ["Use Jest.", "Use Vitest instead of Jest."],
  ["Use poetry", "Use uv"],
  ["Deploy to Heroku", "We moved from Heroku to Fly.io"],
  ["Prefer default exports.", "Never use default exports."],
  ["Call `flushQueue()` before shutdown.", "`flushQueue()` was removed; the worker drains itself."],
  ["`MAX_UPLOAD_MB` is 25.", "Uploads are capped by `MAX_UPLOAD_MB`, which is 100 since the video feature."],
  ["`strictRouting` defaults to true.", "By default `strictRouting` is false, so trailing slashes match."],
  ["Set `LOG_FORMAT=json` for the collector.", "The collector wants `LOG_FORMAT=logfmt`."],
  ["`tenant_id` is required on every event.", "Events may omit the tenant: `tenant_id` is optional."],
  ["Teams opt in to tracing with `sendSpans`.", "`sendSpans` is enabled by default."],
  ["Install dependencies with npm", "Use pnpm, not npm"],
  ["`skipLibCheck` must stay on.", "Keep `skipLibCheck` off so that broken typings surface."],
  ["`authMode` is `cookie` for the dashboard.", "The dashboard now has `authMode` set to `bearer`."],
  ["Services have to opt in to tracing with `traceAll`.", "Tracing runs by default; set `traceAll: false` to stop it."],
  ["Releases are cut on Mondays.", "Releases are cut on Fridays."],
  ["用 yarn", "改用 bun，不用 yarn"],
  ["日志用 log4j", "日志从 log4j 换成了 logback"],
  ["缩进用制表符", "禁止使用制表符缩进"],
  ["`MAX_RETRY` 默认是 3", "重试次数由 `MAX_RETRY` 控制，默认 5 次"],
  ["`enableCache` 默认开启", "`enableCache` 默认关闭，需要时手动打开"],
  ["所有请求都走 `httpClient`", "`httpClient` 已废弃，改用 `apiFetch`"],
];

const COMPATIBLE = [
  ["`LEASE_TIME` caps leases at 1.1 hours.", "Leases may be up to 66 minutes, see `LEASE_TIME`."],
  ["`listOrders` returns an array.", "`listOrders` returns null on errors."],
  ["`uploadFile` times out after 30 seconds.", "`uploadFile` waits 2 seconds between retries."],
  ["`buildIndex` takes 5 minutes on the large repo.", "`buildIndex` takes 10 seconds on the small repo."],
  ["`findUser` 找不到用户时返回 null。", "数据库连接失败时 `findUser` 会抛出异常。"],
  ["Use bun, not yarn.", "Never run yarn install; it rewrites the lockfile."],
  ["Use bun, not npm.", "The package is published to npm on every tag."],
  ["Use bun", "Use TypeScript"],
  ["Use tabs in Makefiles.", "Use spaces, not tabs, in Python files."],
  ["Never call `dropAll()` in production.", "Tests call `dropAll()` between cases."],
  ["In development `LOG_LEVEL=debug`.", "In production `LOG_LEVEL=warn`."],
  ["`retryCount` defaults to 3.", "Set `retryCount: 0` to fail fast."],
  ["Fix the link in the install guide", "Fix the link in the upgrade guide"],
  ["改用 bun，不用 npm", "每次打标签都会发布到 npm"],
  ["金额用整数，不用浮点数", "坐标用浮点数"],
  ["所有请求都走 `httpClient`", "`httpClient` 不会自动重试"],
  ["开发环境 `LOG_LEVEL=debug`", "生产环境 `LOG_LEVEL=warn`"],
];

test.each(CONTRADICTING)("%j and %j contradict each other, in either order", (a, b) => {
  expect([clash(a, b), clash(b, a)]).toEqual([true, true]);
});

test.each([
  ...CONTRADICTING,
  ["`httpClient` 已废弃。", "所有请求都走 `httpClient`"],
  ["Use `db().pool`.", "Never use `db().pool`."],
])("a write of %j finds %j, and the other way round", (a, b) => {
  const entries = [entry(a, 0), entry(b, 1)];
  expect(entries.map((own) => findPairs(entries, [own]).length)).toEqual([1, 1]);
});

test.each(COMPATIBLE)("%j and %j do not", (a, b) => {
  expect([clash(a, b), clash(b, a)]).toEqual([false, false]);
});

test.each([
  ["web/", "api/", false],
  ["web", "webhooks/a.ts", false],
  ["*.py", "src/**/*.ts", false],
  ["web/**", "api/*.ts", false],
  ["web", "web/app/a.ts", true],
  ["*.ts", "api/", true],
  ["src/*.{js,ts}", "src/a.ts", true],
])("entries about %s and %s can contradict each other: %s", (a, b, expected) => {
  expect(clash("use yarn", "use bun, not yarn", [a], [b])).toBe(expected);
});

test("pairs that are kept up to date are those of a fresh comparison", () => {
  const series = [1, 2, 3, 4].map((n) => `\`POOL_SIZE\` is ${n}.`);
  const texts = [...new Set([...CONTRADICTING.flat(), ...COMPATIBLE.flat(), ...series])];
  const toggles = fc.array(fc.array(fc.nat(texts.length - 1), { minLength: 1, maxLength: 6 }), { minLength: 20 });
  const property = fc.property(toggles, (steps) => {
    const live = new Set<number>();
    let earlier = { entries: [], pairs: [] };
    for (const step of steps) {
      for (const at of step) if (!live.delete(at)) live.add(at);
      const entries = [...live].map((at) => entry(texts[at], at));
      earlier = { entries, ...updatePairs(entries, earlier) };
      expect(earlier.pairs.toSorted()).toEqual(findPairs(entries).sort());
    }
  });
  fc.assert(property, { seed: 1302, numRuns: 40 });
});
