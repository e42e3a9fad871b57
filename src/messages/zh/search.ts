export const zh = {
  failed: "向量接口调用失败（{reason}），本次只按关键词排序。",
  timedOut: "请求超时",
  badAnswer: "返回的向量与文本没有一一对应",
  uneven: "向量维度不一致",
} as const;
