// What headings say about the text under them, in English, Chinese and Japanese.
import { remember } from "../core/remember.js";
import type { Section } from "../core/section.js";
import { RANK, type Rank } from "./content.js";
import { namesTopic, type TopicWords } from "./topic-words.js";

export interface Topic {
  section: Section;
  rank: Rank;
}

const topic = (section: Section, rank: Rank, english: string, cjk: string): Topic & TopicWords => ({
  section,
  rank,
  english: english.trim().split(/,\s*/),
  cjk: cjk.trim().split(/\s+/),
});

/** The first that matches a heading wins, so "Architecture rules" are rules and "Known API issues" are issues. */
export const TOPICS = {
  session: topic(
    "summary",
    RANK.rule,
    "(?:last|previous|latest) (?:session|conversation|chat), session summary",
    "(?:最近一次|上一?次)(?:对话|会话) 前回のセッション",
  ),
  issues: topic(
    "issues",
    RANK.rule,
    `known (?:\\w+ )?(?:issues?|problems?), (?:issues|problems|bugs?)$, ^issue$, pitfalls?, gotchas?, caveats?, quirks?,
    troubleshoot\\w*, workarounds?, limitations?, footguns?, warnings?, mistakes, common errors, lessons, learnings, faq,
    tech(?:nical)? debt, blockers?, risks, hotspots?, watch out`,
    `已知(?:问题|問題|缺陷|限制) 常[见見](?:问题|問題|错误) (?:问题|問題)$ 坑 陷阱 故障排[除查] 排[错障查] 疑难 教训 技术债 局限
    风险 既知の トラブル 落とし穴 ハマ 不具合 課題`,
  ),
  strict: topic(
    "conventions",
    RANK.critical,
    `(?:important|critical|hard|golden|strict|core|key) (?:rules?|instructions?|reminders?|constraints), must,
    ^(?:important|critical)(?: notes?)?$, never, always, do not, don'?ts?, non negotiables?, mandatory, forbidden,
    prohibited, guardrails?, invariants?`,
    "必须 必須 必读 禁止 严禁 不要 硬约束 硬性 红线 铁律 强制 重要(?:规则|提醒|事项|なルール) 厳守",
  ),
  rules: topic(
    "conventions",
    RANK.rule,
    `rules?, conventions?, standards?, guidelines?, style(?:guide)?, principles?, polic(?:y|ies), constraints?, decisions?,
    preferences?, practices?, etiquette, anti patterns?, naming, instructions?, feedback, checklist, boundar(?:y|ies),
    contributing`,
    `[规規][范範则則约約] [约約][定束] 原[则則] 准则 [风風]格 守则 [决決][策定] 偏好 命名 注意 最佳实践 指导 检查清单 要求
    ルール 方針 制約 ガイドライン スタイル`,
  ),
  history: topic(
    "progress",
    RANK.history,
    `change ?log, ^history, (?:version|release|revision|change|project) history, release notes, evolution, completed, ^done,
    what works, ^v?\\d+\\.\\d+\\.\\d+, ^\\d{4} \\d\\d \\d\\d, table of contents, ^contents$, ^toc$, licen[cs]e, acknowledge?ments`,
    "(?:变更|變更|更新|修改|版本)(?:记录|記錄|日志|日誌|历史) 历史记录 已完成 履歴 目次 ^目录$ 许可证",
  ),
  current: topic(
    "progress",
    RANK.rule,
    `current(?:ly)? (?:work|focus|status|state|tasks?|sprint|priorities), ^(?:project )?status$, progress, next steps?,
    what's next, to ?dos?, ^tasks?$, wip, active (?:work|context|tasks)`,
    "[进進][度展捗] 当前(?:状态|工作|任务|重点) 现状 待办 下一步 进行中 現状 現在の 次のステップ",
  ),
  plans: topic(
    "progress",
    RANK.background,
    "what's left, roadmap, backlog, planned, future, milestones?, recent, upcoming, follow ?ups?, next",
    "路线图 计划 规划 里程碑 最近 近期 今後 予定 ロードマップ",
  ),
  commands: topic(
    "conventions",
    RANK.rule,
    "commands?(?! pattern), scripts, quick ?start, getting started, ^build(?:ing)?, ^running, how to (?:run|build|test)",
    "命令(?!接口) 指令 快速[开上][始手] 构建 コマンド ビルド",
  ),
  process: topic(
    "conventions",
    RANK.practice,
    `^workflows?, (?:git|dev|development|release|review|issue|pr|tdd) (?:workflow|process), test(?:s|ing)?(?! results),
    commits?, branch(?:es|ing)?, pull requests?, prs?, git, version control, code (?:review|quality), lint(?:ing)?,
    formatting, security, safety, error handling, package manage(?:r|ment)`,
    "工作流 (?:开发|发布|協作|协作)流程 [测測][试試] 提交 分支 代码(?:审查|质量) 安全 错误处理 テスト コミット ブランチ 品質 ワークフロー セキュリティ",
  ),
  reference: topic(
    "progress",
    RANK.reference,
    `structure, layout, director(?:y|ies), folders?, files, tree, index, map, modules?, entry ?points?, locations?,
    apis?, endpoints?, routes, schemas?, dependenc(?:y|ies), config(?:uration)?, variables, diagrams?, graph, examples?,
    references?, resources, links, appendix, glossary, usage, install(?:ation)?, metrics`,
    `[结結][构構] 目[录錄] 文件(?:清单|列表|说明) 索引 模[块塊] 入口 接口 依[赖賴] 配置 环境变量 架构图 流程图 示例 参考 附录 术语
    安装 構造 構成 ディレクトリ 一覧 依存 設定 環境変数 インストール 使い方`,
  ),
  intro: topic(
    "overview",
    RANK.essential,
    `(?<!architecture )overview, about, introduction, purpose, summary, brief, description, background, ^projects?$,
    what (?:is )?this, project (?:context|scope|info\\w*)`,
    "概[述况況览覽要] [简簡]介 介绍 背景 项目(?:说明|信息|定位) 目的 はじめに について",
  ),
  stack: topic(
    "overview",
    RANK.essential,
    "stack, technolog(?:y|ies)",
    "技[术術][栈棧] 技术选型 技術スタック 使用技術",
  ),
  background: topic(
    "overview",
    RANK.background,
    "architecture, goals?, users?, audience, team, people, person, organi[sz]ation, features, vision, product, requirements",
    "架[构構] 目[标標] 用户 团队 人员 (?:^|核心|主要)功能$ 特性 需求 アーキテクチャ 機能",
  ),
  habits: topic(
    "conventions",
    RANK.background,
    "patterns?, workflows?, setup, environment, development, deploy(?:ment|ing)?, releas(?:e|es|ing), documentation, notes?",
    "模式 流程 环境 开发 部署 发布 文档 开発 開発 環境 デプロイ",
  ),
};

const ALL = Object.values(TOPICS);

/** What one heading or file name is about. Text in brackets counts only if the rest says nothing. */
export const topicOf = remember((heading): Topic | undefined => {
  if (!heading) return undefined;
  const words = heading
    .slice(0, 200)
    .replace(/([a-z])([A-Z][a-z])/g, "$1 $2")
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/[-_*`\s]+/g, " ");
  const bare = (text: string): string => text.replace(/^(?:[^\p{L}\d]|\d\d?[.)、](?!\d))+|[^\p{L}\d]+$/gu, "");
  const match = (text: string): Topic | undefined => {
    const name = bare(text);
    return ALL.find((known) => namesTopic(name, known));
  };
  const [start, whole] = [words.replace(/[(（].*/, ""), match(words)];
  const main = start === words ? whole : match(start);
  return main === TOPICS.rules && whole === TOPICS.strict ? whole : (main ?? whole);
});

/** Under these, a subheading only divides the subject: "Known issues › API" is still about issues. */
const INHERITED: readonly Topic[] = [TOPICS.issues, TOPICS.strict, TOPICS.history, TOPICS.current, TOPICS.plans];
/** These are themselves under any heading. */
const OVERRIDING: readonly Topic[] = [TOPICS.issues, TOPICS.strict, TOPICS.rules, TOPICS.current, TOPICS.session];

/** What the text under `headings`, outermost first, is about. */
export const topicUnder = (headings: readonly string[]): Topic | undefined =>
  headings.map(topicOf).reduce<Topic | undefined>((outer, inner) => {
    if (!outer || !inner) return inner ?? outer;
    if (outer === TOPICS.history || (outer === TOPICS.strict && inner !== TOPICS.issues)) return outer;
    if (OVERRIDING.includes(inner)) return inner;
    if (INHERITED.includes(outer) || outer === TOPICS.rules) return outer;
    if (outer === TOPICS.commands && inner.section === "conventions") return outer;
    if (outer === TOPICS.process && inner.section === "overview") return outer;
    // Something that is mentioned in passing, such as a test script in a list of files, is not thereby a rule.
    return outer.rank > inner.rank && outer !== TOPICS.habits && inner !== TOPICS.commands ? outer : inner;
  }, undefined);

const COMMANDING =
  /\b(?:must|never|always|do not|don['’]t|should(?: not)?|avoid|prefer)\b|^\W*(?:use|keep|follow)\s|必须|必須|禁止|严禁|不要|不得|不能|务必|一律|切勿|避免|[すいる]こと。?$|ください/i;

/** Whether a sentence tells its reader what to do. */
export const isCommanding = (text: string): boolean => COMMANDING.test(text);
