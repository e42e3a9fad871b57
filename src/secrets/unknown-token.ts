// A long run of characters with no label and no known prefix: a token, unless something says that it is public.
import { isRandom, mixesCases } from "./random.js";

const SAYS_SECRET = /^(?:[a-z\d]{1,12}[_-])?(?:api|pat|tok|token|secret|live|[a-z]{0,2}sk)_[a-z\d_]{32,}$/;
/** Ids, digests and encoded files that are known by how they start. */
const PUBLIC_RUN =
  /^(?:sha\d+[-_]|0x|Qm|12D3|[13][a-km-zA-HJ-NP-Z1-9]{25,33}$|AAAA|MF[kw]|MI[IG]\w{1,3}(?:ANBg|MA0G|CC)|age1|bc1|baf[yk]|npub1|nonce-|6L|eyJ|iVBOR|\/9j|R0lG|[-/]|(?:pk|pub|public|phc|sb_publishable|cs|pi|msg|req|resp|evt|call|toolu|run|thread|asst|chatcmpl|file|price|prod|sub|user|org|team|proj|prj|dpl)[_-])/;
const PUBLIC_CONTEXT =
  /(?:(?:\b|_)(?:ids?|uid|[ck]id|sid|pub|sha\d*|md5|h1|etag|nonce|salt|cert\w*|ca|doc\w*|\w*sheet|folder|file|wallet|mint|base64|slug)(?![a-z])|public|pubkey|hash|digest|checksum|integrity|fingerprint|thumbprint|signature|cursor|challenge|client(?!.?secret)|playlist|template|address|contract|verification|site.?key|publishable|encode|pagination|page.?token|公钥|公开|哈希|摘要|指纹|签名|校验|证书|地址|编号|游标|编码|模板|文档|表格)/i;
/** An address, a dotted name, a password hash, a field for an id, or a block such as a certificate. */
const INSIDE_SOMETHING = /:\/\/[!-~]*$|[.$%]$|^[!-~]{100}|[a-z]Id\W*$|(?:[\w+/]{40}|-----)\s+$/;

/** False for a run that is no token wherever it stands, such as a UUID or a path. */
export const mayBeUnknownToken = (run: string): boolean => /[A-Za-z\d]{16}/.test(run) || SAYS_SECRET.test(run);

/** Random in both cases, or for 40 characters in one, or hex after a prefix that says what it is. */
export function isUnknownToken(run: string, text: string, start: number): boolean {
  if (SAYS_SECRET.test(run)) return isRandom(run);
  const isDense = mixesCases(run) || /(?:^|[_-])(?=[\da-f]*[g-z])[a-z\d]{40}/i.test(run.slice(0, 100));
  if (!isDense || !/\d/.test(run) || PUBLIC_RUN.test(run)) return false;
  if (!mayBeUnknownToken(run) || /\/[a-z]{3,}\/|^[a-z]{3,}\//.test(run) || !isRandom(run)) return false;
  const before = text.slice(Math.max(0, start - 100), start).replace(/^[^\0]*\0/, "");
  const after = text.slice(start + run.length, start + run.length + 40).replace(/[\n。].*/s, "");
  if (INSIDE_SOMETHING.test(before) || /^\.[a-z]{2,4}\b/.test(after)) return false;
  return !PUBLIC_CONTEXT.test(`${before.slice(-50).replace(/.*(?:\n|。|\. )/s, "")} ${after}`);
}
