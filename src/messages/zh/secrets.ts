export const zh = {
  kinds: { password: "密码", "private-key": "私钥", token: "密钥或令牌" },
  refused: "内容含有{kind}，而记忆会通过 git 共享。\n请改为说明它存放在哪里，或用 <token> 这样的占位符代替。",
} as const;
