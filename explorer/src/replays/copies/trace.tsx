// One lowering as a table: a row for each line of code, with what every place holds after it.
import type { Place } from "../../allocator_events";
import { blockName } from "../../model/words";
import { classes } from "../../widgets/classes";
import type { Hazard, Line } from "./hazards";

interface Props {
  hazard: Hazard;
  lines: Line[];
  /** How many lines have run. One more, and the outcome is judged. */
  taken: number;
}

export function Trace({ hazard: { places, copy }, lines, taken }: Props) {
  const outcome = (place: Place) => {
    const wanted = places.wanted.get(place);
    if (taken <= lines.length || wanted === undefined) return <td>{wanted}</td>;
    const isRight = lines.at(-1)?.contents.get(place) === wanted;
    return isRight ? <td class="good">{wanted} ✓</td> : <td class="fault">{wanted} ✗</td>;
  };
  return (
    <div class="trace">
      <table>
        <thead>
          <tr>
            <th />
            {places.all.map((place) => (
              <th>{place}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th>at first</th>
            {places.all.map((place) => (
              <td>{places.initial.get(place)}</td>
            ))}
          </tr>
          {lines.map((line, index) => (
            <tr class={classes(index === taken - 1 && "current", index >= taken && "pending")}>
              <th>{line.text}</th>
              {places.all.map((place) =>
                index < taken ? <Cell line={line} place={place} /> : <td />,
              )}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th>{copy.successor === null ? "wanted" : `wanted in ${blockName(copy.successor)}`}</th>
            {places.all.map(outcome)}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

function Cell({ line: { contents, touched, fault }, place }: { line: Line; place: Place }) {
  return (
    <td class={classes(touched.includes(place) && "touched", place === fault && "fault")}>
      {contents.get(place)}
      {place === fault && " ✗"}
    </td>
  );
}
