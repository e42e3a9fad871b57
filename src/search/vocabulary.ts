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

/** Words of any conversation, in their plain form. A small memory has each only once, which would make it look rare. */
export const COMMON_WORDS = words(
  `able above across actual actually add ago agree ahead allow almost alone along already
  alright always another answer anybody anyone anything anyway appear around ask away awesome back bad basically
  become begin behind believe below best better between big bit break bring bye call care carry case cause certain
  chance change check clear close code come complete continue cool correct couple course create current day decide
  difference different done down early easy eight either else end enough error even evening ever every everyone
  everything exactly example except expect explain fact fail far feel few figure file finally find fine finish first
  five fix follow forget four full function get give go goes good great guess half hand happen hard hear hello help
  hey hi high hold hope hour however idea important include inside instead issue keep kind know large last late later
  least leave left less let lgtm like likely line little long look lose lot low make many matter may maybe mean mind
  minute miss moment month morning move much name near need never new next nice night nine nobody none nope normal
  nothing notice now number off often ok okay old one open others otherwise outside part past people per perfect
  perhaps place please point possible pretty probably problem proceed put question quick quite rather read ready real
  really reason remember rest result right roughly run say second see seem sense set seven several short show side
  simple since six small somebody someone something sometimes somewhere soon sorry sound start stay step still stop
  stuff suppose sure take talk tell ten thank thing think third though three time today together tomorrow top try turn
  twice two understand unless update use usual usually value wait want way week well whatever whether whole within
  without wonder word work worse worth write wrong yeah year yep yes yesterday yet
  一下 一个 一些 一点 一次 一直 一起 一样 一般 一定 一共 两个 三个 几个 每个 每次 每天 所有 全部 其他 别的 另外 自己 别人
  大家 有人 东西 事情 地方 时候 时间 今天 明天 昨天 现在 刚才 最近 以前 以后 之前 之后 上午 下午 早上 晚上 上周 下周 小时
  分钟 里面 上面 下面 前面 后面 左边 右边 可以 可能 应该 需要 必须 不要 不用 不能 不会 不是 不行 不对 不错 不过 没有 没错
  还是 还有 只是 只有 只能 已经 正在 然后 但是 因为 所以 如果 或者 而且 虽然 其实 确实 到底 大概 好像 比较 非常 特别 直接
  顺便 暂时 稍等 等等 多少 如何 是否 知道 觉得 感觉 发现 看看 看到 试试 再试 再来 开始 继续 接着 结束 完成 解决 处理 使用
  进行 出现 出来 起来 改成 换成 变成 加上 修改 解释 意思 区别 问题 原因 结果 情况 内容 方法 办法 功能 代码 文件 函数 项目
  正常 简单 错误 报错 出错 失败 成功 谢谢 多谢 感谢 辛苦 麻烦 明白 收到 请问 帮忙 再见 下班 休息 下一 一步  あり りが がと
  続け けて お願 願い`,
);
