import { Prose } from "./prose";

/** Stands in for a view that has nothing to show, and says why. */
export function Absent({ why }: { why: string }) {
  return (
    <p class="absent">
      <Prose text={why} />
    </p>
  );
}
