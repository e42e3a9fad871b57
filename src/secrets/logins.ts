// Passwords that are known by their place: in a URL, after a command's option, or beside a user's name.
import type { Secret } from "./kinds.js";
import { readValue } from "./read-value.js";
import { isPassphrase, isPassword, isPlaceholder, isPlainlyPassword } from "./values.js";

/** `scheme://user:…@host`, and the forms of Go's MySQL driver and of Oracle. */
const IN_ADDRESS =
  /:\/\/([^\s:/]{0,100}):(?!\d{1,5}[/?#,"'])([!-~]{3,200}?)@(?=[\w[][\w.:,[\]-]{0,200}(?![\w.:,[\]!#$%^&*@-]))|\b(\w{1,40}):([!-9;-~]{6,100})@tcp\(|(?:sqlplus |:thin:)(\w{1,40})\/([!-?A-~]{4,100})@/dg;

const isAnyPassword = (value: string): boolean => isPassword(value) || isPassphrase(value);
const ARGUMENTS = "(?: [!-~]{1,80}){0,12}?";
const USER = "[\\w.@-]{2,40}";

/** What comes just before a password, and how sure the value must look. */
const PLACES: readonly [RegExp, (value: string) => boolean][] = [
  [new RegExp(`\\b(?:mysql|mariadb)[a-z-]{0,8}${ARGUMENTS} -p(?! |ort)`, "g"), isAnyPassword],
  [
    new RegExp(
      `\\b(?:(?:sshpass|mongo[a-z]{0,7}|login)${ARGUMENTS} -p|redis-cli${ARGUMENTS} -a|(?:sqlcmd|ipmitool|zip|unzip)${ARGUMENTS} -P|ldap[a-z]{3,6}${ARGUMENTS} -w|htpasswd -[A-Za-z]{0,3}b[A-Za-z]{0,3} [!-~]{1,80} ${USER} ) ?`,
      "g",
    ),
    isAnyPassword,
  ],
  [new RegExp(`\\b(?:curl|wget|http)${ARGUMENTS} (?:-u ?|-a |--user[ =])["']?${USER}:`, "g"), isAnyPassword],
  [
    /(?:requirepass|masterauth|-storepass|-keypass|--pass(?:word)?) (?=[^a-z]|[a-z]{1,40}[^a-z\s])|identified (?:with \w{1,30} )?by (?=["'])/gi,
    isAnyPassword,
  ],
  [
    new RegExp(
      `(?:\\b(?:log ?in|sign in|basic auth|credentials?|creds|account|user(?:name)? ?/ ?pass(?:word)?)(?: (?:for|to) [\\w -]{1,30}?)?(?::| is| are| as| with)|(?:[账帐][号户]|账密|密码|登录)[是为用:：]{0,2}|用(?= ?(?:[!-~]{2,40} ?[和与] ?)?[!-~]{8,80} ?登录)) ?\`?${USER}(?: ?[/:] ?| and | ?[和与] ?(?![a-z]+\\d+ ?登录))(?!pass(?:word)?@)`,
      "gi",
    ),
    isPlainlyPassword,
  ],
];

export function findLogins(text: string): Secret[] {
  const found: Secret[] = [];
  for (const match of text.includes("@") ? text.matchAll(IN_ADDRESS) : []) {
    const group = [2, 4, 6].find((index) => match[index]) as number;
    const [start, end] = match.indices?.[group] ?? [0, 0];
    const password = text.slice(start, end);
    // `postgres:postgres` is a local default.
    if (password !== match[group - 1] && !isPlaceholder(password)) found.push({ kind: "password", start, end });
  }
  for (const [pattern, isSecret] of PLACES) {
    pattern.lastIndex = 0;
    while (pattern.test(text)) {
      const value = readValue(text, pattern.lastIndex);
      if (!value || !isSecret(value.text)) continue;
      pattern.lastIndex = value.findEnd();
      found.push({ kind: "password", start: value.start, end: pattern.lastIndex });
    }
  }
  return found;
}
