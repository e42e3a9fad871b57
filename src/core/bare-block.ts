// Only a list item can hold any text as one entry. These blocks are one entry without a bullet.

const SENTENCE = /^\p{L}[^\n]*$/u;
const BLOCKS = [
  /^\p{L}.*(?:\n\p{L}.*)*$/u,
  // A table, with or without its outer bars.
  /^[\p{L}|].*\n(?=.*\|)[|:-][ |:-]*(?:\n[\p{L}|].*)*$/u,
  /^>.*(?:\n>.*)*$/,
  /^```[^`\n]*(?:\n(?! *```).*)*\n```$/,
];

/** Whether `text` can take the place of `previous`, which has no bullet, without gaining one. */
export const canStayBare = (previous: string, text: string): boolean =>
  SENTENCE.test(text) || BLOCKS.some((block) => block.test(previous) && block.test(text));
