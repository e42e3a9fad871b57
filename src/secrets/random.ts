// Telling what a machine generated from the names that people make up.

/** For each letter from a to z, those that often follow it in English words: the 240 commonest pairs. */
const FOLLOWERS =
  "bcdgiklmnprstuvy aeilorsu acehiklortu adeilorsu acdefgilmnpqrstvwxy aefiloru aehinorsu aeiort abcdefglmnoprstvz e eis adeilostuy abeimops acdefgiknostuv abcdgiklmnoprstuvw aehiloprstu u acdegiklmnorstuy acehiklopstuy acehilorstuy abcegilmnprst aei aehinors pt eps e".split(
    " ",
  );

function isUsualPair(first: string, second: string, isCapitals: boolean): boolean {
  if (first <= "9" || second <= "9") return first <= "9" && second <= "9";
  if (second < "a" && !isCapitals) return false;
  return FOLLOWERS[first.toLowerCase().charCodeAt(0) - 97]?.includes(second.toLowerCase()) ?? false;
}

/** The share of neighbouring characters that a word or number would have: about 0.2 in a token, 0.8 in a name. */
function shareOfUsualPairs(parts: readonly string[]): number {
  let [usual, all] = [0, 0];
  for (const part of parts) {
    const isCapitals = !/[a-z]/.test(part);
    for (let at = 1; at < part.length; at++) {
      all++;
      if (isUsualPair(part.charAt(at - 1), part.charAt(at), isCapitals)) usual++;
    }
  }
  return usual / all;
}

/** Has a capital inside a part, not only at its start. */
export const mixesCases = (value: string): boolean => /[a-z]\d{0,9}[A-Z]/.test(value);

export function isRandom(value: string): boolean {
  const head = value.slice(0, 200);
  if (/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.test(head)) return true;
  // Names of hosts and models are short parts with separators between them.
  if (!(mixesCases(head) ? /[A-Za-z\d]{6}/ : /[A-Za-z\d]{10}/).test(head)) return false;
  const parts = head.match(/[A-Za-z\d]+/g) ?? [];
  // Hex is mostly digits, so its pairs look usual.
  if (parts.some((part) => /^(?:0x)?(?=\d*[a-f])[\da-f]{16,}$/i.test(part))) return true;
  return shareOfUsualPairs(parts) < 0.56;
}
