const HEADINGS = {
  en: {
    overview: "Overview",
    conventions: "Conventions",
    progress: "Progress",
    issues: "Known issues",
    summary: "Last session",
  },
  zh: {
    overview: "项目概况",
    conventions: "关键约定",
    progress: "当前进度",
    issues: "已知问题与踩坑记录",
    summary: "最近一次对话摘要",
  },
};

/** A valid memory.md whose sections hold the given Markdown. */
export function memoryWith(sections: Record<string, string> = {}, language = "en") {
  const parts = Object.entries(HEADINGS[language]).map(
    ([key, heading]) => `## ${heading}\n${sections[key] ? `\n${sections[key]}\n` : ""}`,
  );
  return ["# test memory\n", ...parts].join("\n");
}

/** The day so many days back, in UTC, which is the zone that tests run the CLI in. */
export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
export const today = () => daysAgo(0);

/** `count` dated bullets, the oldest first. */
export const bullets = (count, text = (n) => `Step ${n} is done.`) =>
  Array.from({ length: count }, (_, n) => `- ${text(n)} <!-- ${daysAgo(count - n)} -->`).join("\n");

export const jsonLines = (...operations) => operations.map((operation) => JSON.stringify(operation)).join("\n");
export const memoryBlock = (...operations) => `\`\`\`memory\n${jsonLines(...operations)}\n\`\`\`\n`;
