export const zh = {
  moved: "{path} 已移至 {to}",
  gone: "{path} 已不存在",
} as const;
