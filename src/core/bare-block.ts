// Only a list item can hold any text as one entry. These blocks are one entry without a bullet.

/** Made when needed, since a first `\p{L}` has V8 load Unicode's tables. */
const listBlocks = (): RegExp[] => [
  /^\p{L}.*(?:\n\p{L}.*)*$/u,
  // A table, with or without its outer bars.
  /^[\p{L}|].*\n(?=.*\|)[|:-][ |:-]*(?:\n[\p{L}|].*)*$/u,
  /^>.*(?:\n>.*)*$/,
  /^```[^`\n]*(?:\n(?! *```).*)*\n```$/,
];

/** Whether `text` can take the place of `previous`, which has no bullet, without gaining one. */
export const canStayBare = (previous: string, text: string): boolean =>
  /^\p{L}[^\n]*$/u.test(text) || listBlocks().some((block) => block.test(previous) && block.test(text));
