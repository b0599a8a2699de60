// The two classic ways to get phis wrong. The naive lowering exists only here, as a picture: it
// does the recorded copies one by one, at the end of the predecessor.
import type { CopiesSequenced, Place } from "../../allocator_events";
import type { Flow } from "../../model/flow";
import { b, blockName, code } from "../../model/words";
import { type Move, moveText, Places } from "./places";

/** One line of a lowering, and what the places hold after it. */
export interface Line {
  text: string;
  contents: ReadonlyMap<Place, string>;
  /** The places that it writes, or for a branch the one that is read next. */
  touched: Place[];
  /** The place that has just lost a value that is needed, or has given or got a wrong one. */
  fault?: Place;
  /** A clause that says what happened. */
  clause: string;
}

export interface Hazard {
  kind: "swap" | "lost copy" | "wrong order";
  copy: CopiesSequenced;
  places: Places;
  naive: Line[];
  right: Line[];
}

function kindsOf({ copies, moves, lost }: CopiesSequenced): Hazard["kind"][] {
  const isCycle = moves.some(([, , how]) => how !== "move");
  const clobbers = copies.some(([to], index) =>
    copies.slice(index + 1).some(([, from]) => from === to),
  );
  const ofOrder: Hazard["kind"][] = isCycle ? ["swap"] : clobbers ? ["wrong order"] : [];
  return lost.length > 0 ? [...ofOrder, "lost copy"] : ofOrder;
}

/** The parallel copies that the naive lowering gets wrong. The classic cases come first. */
export function hazardsOf(flow: Flow, copies: readonly CopiesSequenced[]): Hazard[] {
  const rank = ({ kind, copy }: Hazard) =>
    Number(copy.successor === null) + 2 * Number(kind === "wrong order");
  const hazards = copies.flatMap((whole) =>
    kindsOf(whole).map((kind) => {
      // A copy may have both faults, which are clearer one at a time.
      const copy = kind === "lost copy" ? whole : { ...whole, lost: [] };
      return {
        kind,
        copy,
        places: new Places(flow, copy),
        naive: naiveLines(flow, copy),
        right: rightLines(flow, copy),
      };
    }),
  );
  return hazards.sort((one, other) => rank(one) - rank(other));
}

function naiveLines(flow: Flow, copy: CopiesSequenced): Line[] {
  const places = new Places(flow, copy);
  const lines = copy.copies.map(([to, from], index) => {
    const overwritten = places.read(to);
    const line = run(places, [to, from, "move"]);
    if (!places.isDone(to)) {
      return {
        ...line,
        fault: to,
        clause: `${code(line.text)} brings ${code(places.read(to))} where ${code(places.wanted.get(to) ?? "")} was wanted`,
      };
    }
    const isNeeded =
      copy.copies.slice(index + 1).some(([, source]) => source === to) ||
      copy.lost.some(([place]) => place === to);
    return isNeeded
      ? {
          ...line,
          fault: to,
          clause: `${code(line.text)} overwrites ${code(overwritten)}, which is still needed`,
        }
      : line;
  });
  return [...lines, ...exits(places, copy)];
}

/** The branch comes first, and the moves lie in a block of their own on one of its edges. */
function rightLines(flow: Flow, copy: CopiesSequenced): Line[] {
  const places = new Places(flow, copy);
  const branch = exits(places, copy);
  const moves = copy.moves.map((move) => run(places, move));
  if (branch.length === 0) return moves;
  const inEdge = (line: Line) => ({
    ...line,
    text: `or to ${blockName(copy.block)}: ${line.text}`,
    clause: `only on the other edge, ${line.clause}`,
  });
  return [...branch, ...moves.map(inEdge)];
}

function run(places: Places, move: Move): Line {
  const [to, from, how] = move;
  places.run(move);
  const text = moveText(move);
  const effect =
    how === "swap"
      ? `exchanges ${code(places.read(from))} and ${code(places.read(to))}`
      : `copies ${code(places.read(to))}`;
  return {
    text,
    contents: new Map(places.contents),
    touched: how === "swap" ? [to, from] : [to],
    clause: `${code(text)} ${effect}`,
  };
}

function exits(places: Places, { lost }: CopiesSequenced): Line[] {
  return lost.map(([place, , block]) => {
    const [wanted = "", found] = [places.initial.get(place), places.read(place)];
    const finding = found === wanted ? code(wanted) : `${code(found)} instead of ${code(wanted)}`;
    return {
      text: `to ${blockName(block)}, which wants ${wanted}`,
      contents: new Map(places.contents),
      touched: [place],
      fault: found === wanted ? undefined : place,
      clause: `the branch to ${b(block)} finds ${finding} in ${code(place)}`,
    };
  });
}
