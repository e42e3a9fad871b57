const words = (list: string): Set<string> => new Set(list.split(/\s+/));

export const STOP_WORDS = words(
  `a about after again all also am an and any are as at be because been before being both but by can could did do does
  doing done during each for from had has have having he her here hers him his how i if in into is it its just me might
  more most must my no not of on once only or other our out over own same shall she should so some such than that the
  their them then there these they this those through to too under until up us very was we were what when where which
  while who whom whose why will with would you your`,
);

/** The stemmer knows only regular forms. */
export const IRREGULAR_FORMS = new Map(
  `ate:eat began:begin begun:begin bought:buy broke:break broken:break brought:bring built:build came:come caught:catch
  children:child chose:choose chosen:choose drew:draw drawn:draw drove:drive felt:feel found:find froze:freeze
  frozen:freeze gave:give given:give gone:go got:get grew:grow held:hold hid:hide hidden:hide hung:hang indices:index
  kept:keep knew:know known:know led:lead lost:lose made:make meant:mean met:meet paid:pay people:person ran:run
  rebuilt:rebuild rewritten:rewrite rewrote:rewrite said:say saw:see seen:see sent:send sold:sell spent:spend
  spoke:speak taken:take taught:teach thought:think threw:throw thrown:throw told:tell took:take went:go won:win
  written:write wrote:write`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);

/** Particles and pronouns: a pair of characters with one of these is rarely a word. */
export const CJK_PARTICLES = "的了是我你您他她它们吗呢吧啊呀哦哈嘿哇嗯这那哪么什怎很也都就和のはがをにでとも";
/** Too common to mean much alone, though they are parts of many words. */
export const CJK_COMMON = `${CJK_PARTICLES}在有不个一要会能好得着过给让把被对与及或`;

/** What people say to steer a chat. These words rank as any other, but are no reason to recall anything. */
export const SMALL_TALK = words(
  `ahead alright anything awesome back better carry change check continue cool correct else everything explain fine fix
  get give go going good got great hello help hey hi instead keep kind know let lgtm like look looks make makes much need
  never next nice nope nothing now ok okay one perfect please proceed really right see sense show something sorry sounds
  start still stop sure take tell thank thanks thing things think try use wait want way well work worked works wrong yeah
  yep yes yet`,
);
export const CJK_SMALL_TALK =
  /谢谢|多谢|感谢|辛苦|麻烦|继续|接着|好的|可以|不行|不错|不对|不用|没问题|没错|明白|知道|收到|你好|请问|帮我|帮忙|一下|看看|试试|再试|再来|重试一次|下一步|然后|现在|开始|等等|稍等|这样|怎么样|怎么|如何|为什么|什么|应该|需要|还是|就行|ありがとう|続けて|お願い/g;

/** Everyday words, which any memory has somewhere. They add to the evidence for an entry, but are none alone. */
export const EVERYDAY_WORDS = words(
  `add afternoon already answer ask bad big broken bug bye call code come commit day delete done drop end error errors
  evening fail failed fails file files find finish finished first forget half happen happened hour idea issue last later
  leave line little long lot maybe mean mind minute minutes moment morning move new night old open part pass point
  problem push put question quick read ready remove request rest run say second seconds send set short side small soon
  step stuff test tests time today tomorrow turn update user users figure week write yesterday
  完成 问题 今天 明天 昨天 天气 解决 已经 还有 没有 时候 时间 东西 事情 地方 觉得 感觉 一个 一些 一点 一次 这里 那里 结束 出错 报错 失败
  成功 错误 修改 处理 代码 文件 提交 运行 测试 暂时 发现 比较 合适 原因 休息 下班 再见 用户 反馈 排查 设计 通过 支持 执行 优化 重复 分钟 小时 下周 上周 回答 功能 方案 情况`,
);
