export interface Piece {
  text: string;
  /** The name of the pattern's group that matched, which is also a class of the style sheet. */
  kind?: string;
}

/** Cuts a line into the matches of a pattern with named groups, and the text between them. */
export function splitIntoPieces(line: string, pattern: RegExp): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const match of line.matchAll(pattern)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0];
    pieces.push({ text: line.slice(end, match.index) }, { text: match[0], kind });
    end = match.index + match[0].length;
  }
  return [...pieces, { text: line.slice(end) }];
}
