// Colors C source for the eye. This is no scanner: the view "Tokens" shows the compiler's.
import { type Piece, splitIntoPieces } from "./pieces";

const KEYWORDS =
  "auto|bool|break|case|char|const|continue|default|do|double|else|enum|extern|float|for|goto|if|inline|int|long|register|restrict|return|short|signed|sizeof|static|struct|switch|typedef|union|unsigned|void|volatile|while";
const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/.source;
const PIECES = new RegExp(
  `(?<comment>${COMMENT})|(?<string>${STRING})|(?<keyword>^\\s*#\\s*\\w+|\\b(?:${KEYWORDS})\\b)|(?<constant>\\b\\d[\\w.]*)`,
  "g",
);

export interface SourceLine {
  text: string;
  startsInComment: boolean;
}

export function splitIntoLines(text: string): SourceLine[] {
  const comments = [...text.matchAll(new RegExp(`${STRING}|${COMMENT}`, "g"))].filter(([match]) =>
    match.includes("\n"),
  );
  let offset = 0;
  let next = 0;
  return text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => {
      let comment = comments[next];
      while (comment && comment.index + comment[0].length <= offset) comment = comments[++next];
      const startsInComment = comment !== undefined && comment.index < offset;
      offset += line.length + 1;
      return { text: line.replace(/\r$/, ""), startsInComment };
    });
}

export function colored({ text, startsInComment }: SourceLine): Piece[] {
  if (!startsInComment) return splitIntoPieces(text, PIECES);
  const end = text.includes("*/") ? text.indexOf("*/") + 2 : text.length;
  return [
    { text: text.slice(0, end), kind: "comment" },
    ...splitIntoPieces(text.slice(end), PIECES),
  ];
}
