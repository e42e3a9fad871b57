/** Marks that only a chat window writes. `[1]` and `[web:80]` may be code, so they are not here. */
export const CITATIONS = [
  /:{0,2}contentReference\[oaicite:\d+\](?:\{index=\d+\})?/,
  /\ue200(?:file)?cite\ue202[^\ue201\n]{0,200}\ue201/,
  /(?:file)?cite(?:turn\d+[a-z]+\d+){1,30}/,
  /【[^【】†\n]{1,100}†[^【】\n]{1,100}】/,
  /\[(?:cite_start|cite_end|(?:cite|citation|oaicite):\s?\d[\d, -]{0,60})\](?!\()/,
  /\[oai_citation[^\]\n]{0,200}\]\([^)\n]{0,500}\)/,
].map(({ source }) => source);
const CODE_OR_CITATION = new RegExp(`(?<!\`)(\`{1,9})(?!\`)[^]*?(?<!\`)\\1(?!\`)| ?(?:${CITATIONS.join("|")})`, "g");

/** `text` without the citation marks that stand outside backticks. */
export function removeCitations(text: string): string {
  if (!/cit[ea]|†/.test(text)) return text;
  return text.replace(CODE_OR_CITATION, (match, ticks?: string) => (ticks ? match : ""));
}
