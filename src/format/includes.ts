/** Whether `word` is an `@path` by which an assistant's instructions take in another Markdown file. */
export const isInclude = (word: string): boolean => /^@(?:~\/)?[\w./\u0080-\uffff-]+\.md$/.test(word);

/** The Markdown files named as `@path` in plain prose, which is to say not in code or HTML. */
export function findIncludes(text: string): string[] {
  if (!text.includes("@")) return [];
  const outsideCode = text.split(/`+|~~~+/).filter((_, index) => index % 2 === 0);
  const names: string[] = [];
  let isHtml = false;
  for (const line of outsideCode.join("`").split("\n")) {
    isHtml = line.trim() !== "" && (isHtml || line.trimStart().startsWith("<"));
    if (isHtml || !line.includes("@") || line.startsWith("    ") || line.startsWith("\t")) continue;
    for (const word of line.trim().split(" ")) if (isInclude(word)) names.push(word.slice(1));
  }
  return names;
}
