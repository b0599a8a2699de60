// What the views of the front end share.
import type { Position, Recording } from "../recording";

export const NO_FRONT_END = "This function was not compiled from C.";

/** Names the file only if it is not the main one. */
export function positionText({ files }: Recording, position: Position | null): string {
  if (!position) return "";
  const [file, line, column] = position;
  return file === 0 ? `${line}:${column}` : `${files[file]?.name.split("/").at(-1) ?? ""}:${line}`;
}
