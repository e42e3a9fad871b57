// Secrets that are known by their own shape, with no label.
import type { Secret } from "./kinds.js";
import { isRandom } from "./random.js";
import { isUnknownToken, mayBeUnknownToken } from "./unknown-token.js";
import { isPlaceholder } from "./values.js";

/** How providers start their tokens. Any length from 16 on counts, since providers change lengths. */
const PREFIXES = [
  // Code hosts and package registries
  "gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ft|ptt|cbt|imt|oas|soat|ffct|agent)-|GR1348941|ATATT|ATBB|ATCTT|sgp_|npm_",
  "pypi-Ag|rubygems_|CLOJARS_|dckr_(?:pat|oat)_|AKCp|CCIPAT_|bkua_|sq[apu]_",
  // Models
  "c?sk[-_.]|gsk_|hf_|api_org_|xai-|pplx-|r8_|nvapi-|tvly-|lsv2_|pcsk_|fw_|tgp_v1_|jina_|ABSK|bedrock-api-key-",
  // Clouds and databases
  "AIza|GOCSPX-|ya29\\.|1//0|do[opr]_v1_|HRKU-|fo1_|fm[12][ar]?_|vc[piark]_|nfp_|sbp_|sb_secret_|pscale_(?:tkn|pw|oauth)_",
  "dapi|pul-|tskey-|tk-us-|AVNS_|rnd_|napi_|xa[ap]t-|sha256~|LTAI|AKID|AKLT|bce-v3/",
  // Vaults and monitoring
  "hv[sbr]\\.|dp\\.(?:pt|st|ct|sa)\\.|ops_ey|AGE-SECRET-KEY-1|glc_|glsa_|eyJrIjoi|sntry[su]_|NR(?:AK|II|AA)-|dt0c01\\.|phx_",
  // Payments, messages and other services
  "rk_(?:live|test|prod)_|whsec_|sq0(?:atp|csp)-|EAA[AMC]|FLWSECK|shp(?:at|ca|pa|ss)_|(?:shippo|duffel)_(?:live|test)_|EZ[AT]K",
  "xox[a-z][-.]|xapp-|SG\\.|xkeysib-|pat-(?:na|eu)\\d-|sl\\.|lin_api_|ntn_|figd_|PMAK-|pnu_|rdme_|p8e-|fio-u-|sm_[aps]at_",
];
const START = "(?:(?<![A-Za-z\\d])|(?<=\\\\n))";
const PREFIXED = new RegExp(`${START}(?:${PREFIXES.join("|")})([\\w+/.-]{16,})`, "g");

/** Tokens whose prefix alone is too common, or whose mark is in the middle. */
const SHAPES = [
  "(?:AKIA|ASIA|ABIA|ACCA)[A-Z\\d]{16}\\b", // AWS
  "eyJ[\\w-]{8,500}\\.eyJ[\\w-]{8,}", // JSON web token
  "(?:SK|(?<!-)key-|SEC|fc-)[\\da-f]{32}", // Twilio, Mailgun, DingTalk, Firecrawl
  "[\\da-f]{32}(?:-us\\d\\d?\\b|\\.[A-Za-z\\d]{16}\\b)", // Mailchimp, Zhipu
  "[A-Za-z\\d]{14}\\.atlasv1\\.\\w", // Terraform
  "[\\w~.]{3}\\dQ~[\\w~.-]{31,}", // Microsoft Entra
  "[MNO][\\w-]{23,27}\\.[\\w-]{6}\\.[\\w-]{27}", // Discord
  "(?:bot)?\\d{8,10}:AA[\\w-]{30}", // Telegram
  "\\d{15,16}\\|[\\w-]{27}", // Facebook
  "pat[A-Za-z\\d]{14}\\.[\\da-f]{64}", // Airtable
  "re_[A-Za-z\\d]{8}_[A-Za-z\\d]{24}", // Resend
  "A3-[A-Z\\d]{6}-[A-Z\\d-]{29}", // 1Password
  "API-[A-Z\\d]{26}", // Octopus
  "SC[TU]\\d{4,8}T[A-Za-z\\d]{20}", // ServerChan
  "v1\\.0-[\\da-f]{24}-[\\da-f]{100}", // Cloudflare
];
const SHAPED = new RegExp(`${START}(?:${SHAPES.join("|")})`, "g");

/** An address that lets anyone post, or a token in the place of a user's name. */
const IN_URL =
  /(?:hooks\.slack\.com\/\w{5,9}|\/(?:api\/webhooks|webhookb2|bot\/v2\/hook)|:\/\/[\w.-]{1,80}\/hooks(?:\/catch)?|infura\.io\/v3|alchemy\.com\/v2)\/([\w@/-]{12,200})|[?&](?:sig|Signature|X-Amz-Signature|code)=([\w%+/-]{24,})|:\/\/([\w-]{20,200})(?=(?::x-oauth-basic|:)?@(?![\w.-]{0,60}sentry))/dg;

/** With headers or without, and on one line, quoted, or with the `\n` of JSON. */
const PRIVATE_KEY =
  /-----BEGIN[A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:[\s>]|\\[rn]){1,40}[A-Z][\w-]{1,20}: [^\0]{1,300}?(?=[A-Za-z\d+/]{32}))?(?:(?:[\s>]|\\[rn]){0,80}[A-Za-z\d+/=]{16,})+(?:[\w+/=\s>\\]{0,120}-----END[A-Z\d ]{0,50}-----)?/g;

const LONG_RUN = /(?<![\w+/-])[\w+/-]{32,}/g;

/** Each of those three matches only within such a word. They are a small part of a text, and come again and again. */
const LONG_WORD = /(?<![!-~])[!-~]{16,}/g;

/** The rest of a token, with its dotted parts and padding but not a sentence's full stop. */
const REST = /(?:\.?[\w+/~-]+|=+)*/y;

export function findTokens(text: string): Secret[] {
  const found: Secret[] = [];
  const scan = (pattern: RegExp, startOf: (match: RegExpExecArray) => number | undefined): void => {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const start = startOf(match);
      if (start === undefined || isPlaceholder(text.slice(start, pattern.lastIndex))) continue;
      REST.lastIndex = pattern.lastIndex - 1;
      REST.test(text);
      found.push({ kind: "token", start, end: REST.lastIndex });
      pattern.lastIndex = Math.max(pattern.lastIndex, REST.lastIndex);
    }
  };
  const longWords = [...new Set(text.match(LONG_WORD))].join(" ");
  const scanWords: typeof scan = (pattern, startOf) => {
    if (longWords.search(pattern) >= 0) scan(pattern, startOf);
  };
  scanWords(PREFIXED, ({ 1: body = "", index }) =>
    isRandom(body) || /(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{20}/.test(body) ? index : undefined,
  );
  scanWords(SHAPED, ({ index }) => index);
  if (longWords.match(LONG_RUN)?.some(mayBeUnknownToken))
    scan(LONG_RUN, ({ 0: run, index }) => (isUnknownToken(run, text, index) ? index : undefined));
  if (text.includes("://") || text.includes("hooks.slack")) {
    scan(IN_URL, (match) => {
      const group = [1, 2, 3].find((index) => match[index]) as number;
      const value = match[group] as string;
      return isRandom(value) || /^\d+\/\w+\/?$/.test(value) ? match.indices?.[group]?.[0] : undefined;
    });
  }
  for (const { 0: key, index } of text.includes("PRIVATE KEY") ? text.matchAll(PRIVATE_KEY) : [])
    if (!isPlaceholder(key.slice(0, 60))) found.push({ kind: "private-key", start: index, end: index + key.length });
  return found;
}
