export const zh = {
  badArgument: "{cause}\n调用示例：{example}。",
  badFolder: "目录必须是一个路径。",
  badUserId: "用户 id 必须是字符串。",
  badOptions: "选项必须是一个对象。",
  unknownOption: "没有 {name} 这个选项。",
  badLanguage: 'language 必须是 "en" 或 "zh"。',
  badLimit: "limit 必须是正整数。\n不传则默认为 5。",
} as const;
