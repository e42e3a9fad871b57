// A template names its values as {file}. {count|entry|entries} gives the number and the right English form.
// A line break parts a cause from its next step. The types hold each Chinese template to the values of the English one.
import { type Language, userLanguage } from "./language.js";

/** Something to say, in every language. Plain data, so that it can be cached. */
export type Message = Record<Language, string>;

/** A list is joined with its language's commas. */
type Value = string | number | Message | readonly (string | Message)[];
export type Values = Record<string, Value>;

/** A message that has a next step, as an error or a finding does. */
export interface Explanation extends Message {
  cause: Message;
  hint: Message;
  values: Values;
}

type Templates = { readonly [key: string]: string | Templates };

/** The values that a template names. Braces that open a JSON object name none. */
type Names<Template> = Template extends `${string}{${infer Inside}}${infer Rest}`
  ? Inside extends `"${infer Json}`
    ? Names<`${Json}}${Rest}`>
    : (Inside extends `${infer Name}|${string}` ? Name : Inside) | Names<Rest>
  : never;
type Shape<Template> = Names<Template> | (Template extends `${string}\n${string}` ? "\n" : never);
type Arguments<Template> = [Names<Template>] extends [never] ? [] : [values: Record<Names<Template>, Value>];

type Translated<En, Zh> = {
  [Key in keyof En | keyof Zh]: Key extends keyof En & keyof Zh
    ? En[Key] extends string
      ? [Shape<En[Key]>, Shape<Zh[Key]>] extends [Shape<Zh[Key]>, Shape<En[Key]>]
        ? string
        : { differsFrom: En[Key] }
      : Translated<En[Key], Zh[Key]>
    : never;
};

export type Catalogue<En> = {
  [Key in keyof En]: En[Key] extends string
    ? (...values: Arguments<En[Key]>) => "\n" extends Shape<En[Key]> ? Explanation : Message
    : Catalogue<En[Key]>;
};

/** A catalogue that gives strings in one language. */
export type Localized<Say> = {
  [Key in keyof Say]: Say[Key] extends (...values: infer Given) => Message
    ? (...values: Given) => string
    : Localized<Say[Key]>;
};

export const localize = (message: string | Message, language: Language = userLanguage()): string =>
  typeof message === "string" ? message : message[language];

/** `message` with `change` made to it in every language. */
export const mapMessage = ({ en, zh }: Message, change: (text: string) => string): Message => ({
  en: change(en),
  zh: change(zh),
});

export const isMessage = (value: unknown): value is Message =>
  typeof (value as Message | null)?.en === "string" && typeof (value as Message).zh === "string";

/** JSON in which each message is a string. */
export const localizedJson = (value: unknown, language?: Language): string =>
  JSON.stringify(value, (_, item: unknown) => (isMessage(item) ? localize(item, language) : item));

function fill(template: string, values: Values, language: Language): string {
  return template.replace(/\{(\w+)(?:\|([^|]+)\|([^}]+))?\}/g, (_, name: string, one?: string, many?: string) => {
    const value = values[name] as Value;
    if (typeof value === "number") return one ? `${value} ${value === 1 ? one : many}` : String(value);
    return [value]
      .flat()
      .map((item) => localize(item, language))
      .join(language === "zh" ? "、" : ", ");
  });
}

function render(en: string, zh: string, values: Values): Message | Explanation {
  const both = (english: string, chinese: string): Message => ({
    en: fill(english, values, "en"),
    zh: fill(chinese, values, "zh"),
  });
  const [enBreak, zhBreak] = [en.indexOf("\n"), zh.indexOf("\n")];
  if (enBreak < 0) return both(en, zh);
  const cause = both(en.slice(0, enBreak), zh.slice(0, zhBreak));
  return { ...both(en, zh), cause, hint: both(en.slice(enBreak + 1), zh.slice(zhBreak + 1)), values };
}

const mapValues = <T>(record: Record<string, T>, map: (value: T, key: string) => unknown): unknown =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));

const bind = (en: Templates, zh: Templates): unknown =>
  mapValues(en, (template, key) =>
    typeof template === "string"
      ? (values: Values = {}) => render(template, zh[key] as string, values)
      : bind(template, zh[key] as Templates),
  );

/** A function for each template, which takes its values and gives the message. */
export const catalogue = <const En extends Templates, const Zh extends Templates>(
  en: En,
  zh: Zh & NoInfer<Translated<En, Zh>>,
): Catalogue<En> => bind(en, zh) as Catalogue<En>;

/** For text that goes straight to one reader: by default, the user. */
export const localized = <Say extends object>(say: Say, language?: Language): Localized<Say> =>
  mapValues(say as Record<string, object>, (item) =>
    typeof item === "function" ? (values?: Values) => localize(item(values), language) : localized(item, language),
  ) as Localized<Say>;
