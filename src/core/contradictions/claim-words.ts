// The English and Chinese words that give a sentence its shape. Tables, since a regular expression this long would take
// longer to compile than an `add` takes to run. `_` stands for the space in a phrase.

const WORDS = {
  filler:
    "a an the be been being of it its as has have now we you they our this that these those all every any any_more anymore always must should do does used using please just also still currently by with and or which was were will can at " +
    "的 了 已 已经 都 请 要 必须 需要 应该 一律 统一 所有 全部 现在 目前 我们 再 把 将 会 和",
  /** Chooses what follows. */
  use: "use uses prefer run call pass go_through goes_through via switch_to switched_to 用 使用 采用 改用 只用 换 换用 运行 执行 调用 走",
  /** Denies its whole clause. */
  not:
    "not never no don't dont doesn't isn't aren't can't cannot won't mustn't shouldn't avoid no_longer no_more stop_using dropped " +
    "is_deprecated are_deprecated is_forbidden are_forbidden is_banned are_banned is_gone was_removed were_removed been_removed " +
    "不 不要 不能 不得 不可 不再 不是 别用 勿 禁止 严禁 避免 无需 废弃 弃用 停用 已删除 已移除",
  /** Denies what follows, in favour of what came before. */
  instead: "instead_of rather_than replaces 代替 替代 取代 而不是 而非",
  /** Denies what follows, if a `to` comes after it. */
  from: "moved_from switched_from switch_from migrated_from changed_from 从",
  to: "to 换成 换到 改为 改成 迁移到 迁到 切换到 切换为 调到 调整为",
  is: "is are equals = set_to 是 为 等于 设为 当前",
  default: "default defaults 默认 默认值 缺省",
  /** What follows says where or when the sentence holds. */
  where: "in on for when while during inside under within 在 对于",
  /** The sentence holds only sometimes. */
  if: "if unless only except otherwise without 如果 若 除非 除了 仅 只有 只在 否则",
  /** Starts another clause. */
  but: "but so because since until then in_favour in_favor 但 但是 所以 因为",
  /** Holds one of the words above, and means something else. */
  plain:
    "用户 用例 用于 用来 用途 应用 作用 引用 复用 通用 费用 占用 可用 不同 不过 不断 转换 交换 替换 存在 行为 作为",
};
export type Role = keyof typeof WORDS;

const listWords = (words: string): string[] => words.split(" ");

export const ROLES = new Map<string, Role>();
for (const [role, words] of Object.entries(WORDS)) for (const word of listWords(words)) ROLES.set(word, role as Role);

const ROLE_WORDS = ` ${Object.values(WORDS).join(" ")}`;
export const startsRoleWord = (start: string): boolean => ROLE_WORDS.includes(` ${start}`);

/** A clause can only be denied by a word that holds one of these. Of a phrase or a contraction, the longest part will do. */
export const DENIAL_MARKS = listWords(`${WORDS.not} ${WORDS.instead} ${WORDS.from}`).map((word) =>
  word.split(/[_']/).reduce((longest, part) => (part.length > longest.length ? part : longest)),
);

/** The two answers to a question about a name. */
const OPPOSITES = {
  enabled: ["enabled turned_on 开启 启用 打开", "disabled off 关闭 禁用"],
  required: ["required mandatory must_set must_include 必填 必需 必传", "optional 可选 选填"],
  automatic: ["opt-out opt_out opts_out", "opt-in opt_in opts_in 主动"],
  synchronous: ["synchronous 同步", "asynchronous async 异步"],
} as const;

export const STATES = new Map<string, { question: keyof typeof OPPOSITES; answer: boolean }>();
for (const question of Object.keys(OPPOSITES) as (keyof typeof OPPOSITES)[]) {
  const [yes, no] = OPPOSITES[question];
  for (const word of listWords(yes)) STATES.set(word, { question, answer: true });
  for (const word of listWords(no)) STATES.set(word, { question, answer: false });
}

/** Units by what they measure. Each row is one unit, and starts with its size. */
const MEASURES = {
  time: [
    "1 ms millisecond milliseconds 毫秒",
    "1000 s sec second seconds 秒",
    "60000 min minute minutes 分钟",
    "3600000 h hour hours 小时",
    "86400000 day days 天",
  ],
  size: ["1 bytes 字节", "1024 kb kib", "1048576 mb mib", "1073741824 gb gib"],
  count: ["1 times retries attempts tries 次"],
};

export const UNITS = new Map<string, { measure: string; size: number }>();
for (const [measure, rows] of Object.entries(MEASURES))
  for (const [size, ...words] of rows.map(listWords))
    for (const word of words) UNITS.set(word, { measure, size: Number(size) });

export const RETURNS = listWords("returns return 返回");
export const THROWS = listWords("throws raises 抛出 抛");

/** What a function may return. The words of a row mean the same. */
export const RESULTS = new Map<string, string>();
for (const row of [
  "null none nil undefined 空值",
  "array list 数组 列表",
  "cursor iterator generator 游标 迭代器",
  "string 字符串",
  "boolean bool 布尔值",
  "map dict 字典",
])
  for (const word of listWords(row)) RESULTS.set(word, row);

export const NUMBERS = listWords("zero one two three four five six seven eight nine ten");

/** A setting may well differ between these. */
export const ENVIRONMENTS = new Set(
  listWords(
    "production prod staging development dev local locally test tests ci preview windows linux macos docker 生产 线上 预发 开发 本地 测试",
  ),
);

/** A project picks one of each row, so choosing another is a correction even if it does not name the first. */
export const ALTERNATIVES = [
  "npm pnpm yarn bun",
  "pip poetry uv pipenv pdm",
  "jest vitest mocha",
  "pytest unittest",
  "maven gradle",
  "webpack vite",
  "tabs spaces",
].map(listWords);
