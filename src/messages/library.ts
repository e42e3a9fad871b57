import { catalogue } from "./catalogue.js";
import { zh } from "./zh/library.js";

export const say = catalogue(
  {
    badArgument: "{cause}\nCall it as in {example}.",
    badFolder: "The folder must be a path.",
    badUserId: "A user id must be a string.",
    badOptions: "The options must be an object.",
    unknownOption: "There is no option {name}.",
    badLanguage: 'The language must be "en" or "zh".',
    badLimit: "The limit must be a whole number above 0.\nLeave it out for 5.",
  },
  zh,
);
