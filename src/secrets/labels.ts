// Finds the value that goes with a word such as "password": `DB_PASSWORD=…`, "the API key is …", "密码改成 …".
import { holdsKey, holdsPassword, type Label, type Link } from "./judge.js";
import type { Secret } from "./kinds.js";
import { readValue, type Value } from "./read-value.js";

const PASSWORD =
  "pass(?:wor[dt]|wd|phrase|code)?|pwd?|psk|mnemonic|密码|密碼|口令|授权码|助记词|パスワード|kennwort|wachtwoord|mot de passe|contraseña|senha|пароль|비밀번호";
const KEY =
  "(?<!\\[)secret(?:[ _-]?(?:access[ _-]?)?key(?:_base)?)?|key|token|credentials?|auth(?:orization)?|bearer|basic|(?<![a-z])[as]k|seed|sess(?:ion)?(?:_?id)?|\\.sid|cookie|[密秘私][钥鑰]|金鑰|令牌|權杖|凭[证据]";
const LABEL = new RegExp(`(?:(${PASSWORD})|${KEY})(?:(?<![a-z])|(?![a-z]))`, "gi");

/** A name may go on to say which of several it is (`API_KEY_PROD`), or to name something else (`PASSWORD_FILE`). */
const REST_OF_NAME = /\d{0,2}(?:_[A-Za-z\d]{1,20}){0,3}(?: #?\d(?=[:：]))?/y;
const NAMES_ANOTHER_THING =
  /_(?:ids?|name|file|path|dir|url|uri|arn|ref|hash|digest|sha\d*|checksum|fingerprint|pub\w*|type|version|prefix|address|header|field|env|var|alg\w*|regex|pattern|policy)$/i;

const ASIDE = "(?: ?[(（][^()（）\\n\\0]{1,30}[)）])?\\\\?[\"'`*\\]]{0,3}";
const OWNER = "(?: (?:for|of|on|to|in|we) (?:[^\\n\\0.,;]|\\.\\w){1,40}?)?";
const IS =
  "(?: (?:is|was|are|has been|will be|remains|becomes|now|still|currently|just|(?:changed|set|reset|rotated|updated|defaults) to)){1,3}";
const IS_IN_CHINESE =
  "(?:已经?|现在|目前|当前|暂时|默认|统一|一律|仍然?|[都还就也先被]|[修更]?改|设[置定]?|重置|更?换|更新|写死|固定|使|如下|的值?){0,4}(?:[是为為成用填写]+[的了]?是?[:：]?|[:：])";
/** Spaces, or the line break before a value that has a line of its own. After a blank line, a fence must hold one word. */
const GAP =
  "(?:\\*\\*)?(?:(?: [>|]-?)?\\r?\\n(?:(?:[ \\t]{0,20}|\\s{1,20}(?=\\S{3,14}\\s{1,20}\\S{1,200}\\r?\\n))[`~]{3,4}\\w{0,10}\\r?\\n)?)?[ \\t]{0,20}";

/** What may stand between a label and its value, from the surest to the least sure. */
const LINKS = (
  [
    ["assigns", `[ \\t]{0,20}(?:: ?\\w{3,9} =|=>|:=|[:=：＝|])${GAP}`],
    // Markup, and a Kubernetes variable.
    ["assigns", "(?:>|\\s{1,20}value[=:]) ?"],
    ["says", `(?:'s |${OWNER}(?:${IS}(?::${GAP}| )|: ))`],
    ["says", ` ?${IS_IN_CHINESE}${GAP}`],
    ["near", "(?: ?[\\u4e00-\\u9fff]{1,8}?[是为為成用:：]了?|[;,] the new one is| --(?:body|value)) ?"],
    ["near", " ?[(（]"],
    ["near", "(?: to | ?(?:->|→|—|[,，]) ?| - |[ \\t]{1,20}|(?<![A-Za-z\\d]))"],
  ] as const
).map(([link, source]): [Link, RegExp] => [link, new RegExp(ASIDE + source, "y")]);

/** "Use … as the key", "… is the admin password", "用 … 作为密钥". */
const VALUE_FIRST =
  /(?<![!-~])([!-~]{6,})(?: (?:as|is) (?:(?:the|our|my|your|an?) )?(?:[\w-]+ ){0,3}| ?(?:作为|当作?|是|这个)[\u4e00-\u9fff\w ]{0,12})$/;
const PHRASE_ENDS = /^(?:\s*(?:$|[\n\0.,;:)，。；）])| (?:for|of|on|in|to|when|and)\b| ?(?:即可|就|登录|传|调用))/;

type Judge = (label: Label, value: Value) => boolean;

function findValueAfter(text: string, at: number, label: Label, holds: Judge): Value | undefined {
  for (const [link, pattern] of LINKS) {
    pattern.lastIndex = at;
    const between = pattern.exec(text)?.[0];
    if (between === undefined) continue;
    const value = readValue(text, at + between.length);
    if (value && holds({ ...label, link, between }, value)) return value;
    if (link === "assigns") break;
  }
  return undefined;
}

function findValueBefore(text: string, at: number, label: Label, holds: Judge): Value | undefined {
  const from = Math.max(0, at - 160);
  const match = VALUE_FIRST.exec(text.slice(from, at));
  const value = match ? readValue(text, from + match.index) : undefined;
  return value && holds(label, value) ? value : undefined;
}

function findValue(text: string, { 0: word, 1: isPassword, index }: RegExpExecArray): Value | undefined {
  REST_OF_NAME.lastIndex = index + word.length;
  const rest = REST_OF_NAME.exec(text)?.[0] ?? "";
  if (NAMES_ANOTHER_THING.test(rest)) return undefined;
  const end = index + word.length + rest.length;
  const before = text.slice(Math.max(0, index - 40), index);
  const label: Label = { before: before.slice(before.lastIndexOf("\n") + 1), word, rest, link: "near", between: "" };
  const holds = isPassword ? holdsPassword : holdsKey;
  const value = findValueAfter(text, end, label, holds);
  if (value || !/ [ai]s |[作当是个]/.test(before) || !PHRASE_ENDS.test(text.slice(end, end + 8))) return value;
  return findValueBefore(text, index, label, holds);
}

const TABLE = /\n(?=[-:> \t]*\|)(?<=^(.*)\r?\n)[-:|> \t]+\r?\n((?:[^\n|]*\|.*\r?\n?)+)/gm;
const HEADING = new RegExp(`((${PASSWORD})|${KEY})s?[*\`]{0,2}${ASIDE}\\s*$`, "i");

/** A heading that ends in a label is the label of each cell below it. Backticks there are only style. */
function* findInColumns(text: string): Generator<Secret> {
  for (const { 0: table, 1: header = "", 2: body = "", index } of text.matchAll(TABLE)) {
    const headings = header.split("|").map((cell) => HEADING.exec(cell));
    const rows = headings.some(Boolean) ? body.split("\n") : [];
    let next = index + table.length - body.length;
    for (const [column, cell] of rows.flatMap((row) => [...row.split(/(?<!\\)\|/).entries()])) {
      const [heading, at] = [headings[column], next];
      next += cell.length + 1;
      const value = heading && readValue(cell, cell.search(/\S/));
      if (!value) continue;
      const { 1: word = "", 2: isPassword, input } = heading;
      const label: Label = { before: input.slice(0, heading.index), word, rest: "", link: "says", between: "" };
      if ((isPassword ? holdsPassword : holdsKey)(label, { ...value, isQuoted: false }))
        yield { kind: isPassword ? "password" : "token", start: at + value.start, end: at + value.findEnd() };
    }
  }
}

export function findLabelled(text: string): Secret[] {
  const found = text.includes("|") ? [...findInColumns(text)] : [];
  for (let match = LABEL.exec(text); match; match = LABEL.exec(text)) {
    const value = findValue(text, match);
    if (!value) continue;
    const end = value.findEnd();
    found.push({ kind: match[1] ? "password" : "token", start: value.start, end });
    LABEL.lastIndex = Math.max(LABEL.lastIndex, end);
  }
  return found;
}
