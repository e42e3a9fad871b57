// A paraphrase changes the words of a personal fact, but keeps its names and numbers.
import { PERSON, PRIVATE_MATTERS, SUPPOSITION } from "./personal-words.js";
import { sentencesOf, splitAt } from "./phrases.js";

/** A capital that does not start a sentence, or a number of two digits or more. */
const NAME_OR_NUMBER = /(?<!^|[\p{sc=Latin}\d])\p{Lu}[\p{sc=Latin}\d]{2,}|(?<![\w.])\d[\d,.]*\d/gu;
/** Chinese has no capitals, so a name is known by the words around it. */
const CHINESE_NAME =
  /(?<=住在|家在|老家是|来自|搬[到去]|[就任供]职于|毕业于|我叫|名字[是叫])\p{sc=Han}{2}|(?<=在)\p{sc=Han}{2}(?=\p{sc=Han}{0,6}(?:工作|上班|实习|上学|读书|生活|定居))/gu;
const NO_NAME = /^(?:user|公司|家里|这里|那里|一[家个]|远程)$/;

const CLAUSE_END = /[,;:](?!\d)|[，；：()（）—]|\s(?:and|but|so|because|since|that|-)\s|因为|所以|但是|而且|由于/;
/** In "the user table" and 用户数据, a noun follows and is the subject. */
const PERSON_AS_SUBJECT = [
  /^\W*(?:I(?:['’]\w+)?|[Mm]y|[Hh]e|[Ss]he|[Hh]is|[Hh]er) /,
  /^\W*(?:[Tt]h(?:e|is) )?(?:[Uu]ser|[Dd]eveloper|[Mm]aintainer)(?:['’]s |(?: (?:\w+ly|now|still|also))? (?:is|was|has|had|will|got|left|works|lives|earns|makes|gets|[a-z]+ed|[a-z]+s(?= (?:at|in|for|from|to|with|near|about|an?|the)\b| [^a-z])(?!.* (?:are|were) ))\b)/,
  /^(?:我(?!们)|[他她](?!们)|本人|(?:该|这位)?(?:用户|开发者|维护者)(?=[的是在住叫有已曾现家人常今]|目前|最近|[就任供入]职|受雇|效力|[定居][居住]|来自|位于|工[作资]|[月年]薪|薪|收入|每[月年]|毕业|搬))/,
];
/** What a product does with its user. */
const OF_A_PRODUCT =
  /\b(?:redirected|routed|stored|cached|shown|prompted|logged|signed in|authenticated|charged|billed|locked out)\b|数据|存[放储]|缓存|跳转|重定向|请求|登录/;

const namesIn = (sentence: string): string[] =>
  [...(sentence.match(NAME_OR_NUMBER) ?? []), ...(sentence.match(CHINESE_NAME) ?? [])]
    .map((name) => name.toLowerCase().replaceAll(",", ""))
    .filter((name) => !NO_NAME.test(name));

/** Tells whether a text has a name or number as a whole word. "95k" and "95,000" both have 95. */
function mentionTest(text: string): (name: string) => boolean {
  const lower = text.toLowerCase();
  const words = new Set(
    [lower, lower.replaceAll(",", "")].flatMap(
      (form) => form.match(/\d+(?:\.\d+)*|\p{sc=Latin}[\p{sc=Latin}\d]*/gu) ?? [],
    ),
  );
  return (name) => (/\p{sc=Han}/u.test(name) ? lower.includes(name) : words.has(name));
}

const isAboutPerson = (text: string): boolean =>
  text.search(PERSON) >= 0 || PRIVATE_MATTERS.some((matter) => matter.test(text));

/** Tells whether a text says something of the user with a name or number that `personal` has and `shared` lacks. */
export function personalNameTest(personal: readonly string[], shared: readonly string[]): (text: string) => boolean {
  const isShared = mentionTest(shared.join("\n"));
  const names = personal
    .flatMap(sentencesOf)
    .filter(isAboutPerson)
    .flatMap(namesIn)
    .filter((name) => !isShared(name));
  return (text) =>
    names.length > 0 &&
    sentencesOf(text)
      .filter((sentence) => !SUPPOSITION.test(sentence))
      .flatMap((sentence) => splitAt(sentence, CLAUSE_END))
      .filter((clause) => PERSON_AS_SUBJECT.some((subject) => subject.test(clause)) && !OF_A_PRODUCT.test(clause))
      .some((clause) => names.some(mentionTest(clause)));
}
