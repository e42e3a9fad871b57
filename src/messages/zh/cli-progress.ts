export const zh = { embedding: "正在生成条目的向量：{done}/{total}" } as const;
