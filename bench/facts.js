// Seeded, made-up facts. Their words are as unevenly common as real ones, and most name files, functions, variables,
// scripts or errors of the made-up code.
import { MODULES, NOUNS } from "./code.js";

const WORDS = {
  en: NOUNS,
  zh: `服务 订单 支付 缓存 队列 重试 任务 部署 表结构 索引 会话 用户 发票 退款 回调 报表 导出 导入 迁移 测试 构建 发布 分支 配置 超时 限流
    批量 客户端 网关 账本 搜索 上传 图片 邮件 定时 备份 副本 分片 指标 告警 链路 机房 租户 套餐 配额 优惠券`.split(
    /\s+/,
  ),
};
const GLUE = {
  en: ["the", "uses", "for", "in", "must", "after", "with", "never"],
  zh: ["的", "使用", "必须", "在", "之后", "不要", "，"],
};
const SYLLABLES = {
  en: "ba ce di fo gu ka le mi no pu ra se ti vo zu lan ter mon dex rin".split(" "),
  zh: [..."安北程东方光海金兰明宁平青山天文星云中州"],
};

const SENTENCES = {
  en: [
    ({ prose }) => `The ${prose}.`,
    ({ prose, name }) => `\`${name}()\` ${prose}.`,
    ({ prose, name, path }) => `In \`${path}\`, \`${name}\` ${prose}.`,
    ({ prose, variable }) => `With \`${variable}\` set, ${prose}.`,
    ({ prose, error, script }) => `"${error}" means ${prose}; run \`npm run ${script}\`.`,
  ],
  zh: [
    ({ prose }) => `${prose}。`,
    ({ prose, name }) => `\`${name}()\` ${prose}。`,
    ({ prose, name, path }) => `\`${path}\` 里的 \`${name}\` ${prose}。`,
    ({ prose, variable }) => `设置 \`${variable}\` 后，${prose}。`,
    ({ prose, error, script }) => `报错 "${error}" 说明${prose}，先跑 \`npm run ${script}\`。`,
  ],
};

/** Returns a function that makes the next fact's `text` and `paths`. */
export function factMaker(language) {
  let state = 20270102;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const word = () => {
    const rank = Math.floor(8000 ** random());
    return (
      WORDS[language][rank - 1] ??
      Array.from(rank.toString(20), (digit) => SYLLABLES[language][Number.parseInt(digit, 20)]).join("")
    );
  };
  const prose = () =>
    Array.from({ length: 6 + Math.floor(random() * 4) }, () =>
      random() < 0.4 ? [pick(GLUE[language]), word()] : word(),
    )
      .flat()
      .join(language === "zh" ? "" : " ");
  return () => {
    const module = pick(MODULES);
    const text = pick(SENTENCES[language])({ ...module, name: pick(module.functions), prose: prose() });
    return { text, paths: random() < 0.6 ? [module.path] : [] };
  };
}

export const QUERIES = { en: "refund webhook timeout", zh: "退款回调超时" };
export const PROMPTS = {
  en: "The refund webhook keeps hitting a timeout after the last deploy. Can you find out why, and add a retry?",
  zh: "上次部署之后退款回调总是超时，帮我查一下原因，再加上重试。",
};
