import { useRef } from "preact/hooks";

import { useKeys } from "../widgets/use_keys";

const KEYS: [keys: string[], action: string][] = [
  [["←", "→"], "Step back, step forward"],
  [["Home", "End"], "First step, last step"],
  [["PgUp", "PgDn"], "Previous part, next part of a replay"],
  [["Space"], "Play or pause"],
  [["p"], "Predict mode"],
  [["n"], "Next question"],
  [["[", "]"], "Previous view, next view"],
  [["j", "k"], "Select the next source line, the previous one"],
  [["Esc"], "Clear the selection"],
  [["g"], "Graph or text"],
  [["+", "-", "0"], "Zoom in, zoom out, show the whole drawing"],
  [["Shift", "arrows"], "Pan"],
  [["e"], "Save the drawing as SVG"],
  [["s"], "Show or hide the source"],
  [["t"], "Light or dark"],
];

export function Help() {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => dialog.current?.showModal();
  useKeys({ "?": open });
  return (
    <>
      <button title="List the keys (?)" onClick={open}>
        Keys
      </button>
      <dialog ref={dialog} aria-label="Keys">
        <p>
          Click a line, a value or a block to select it in every view. Drag to pan, scroll to zoom.
        </p>
        <dl>
          {KEYS.map(([keys, action]) => (
            <>
              <dt>
                {keys.map((key) => (
                  <kbd>{key}</kbd>
                ))}
              </dt>
              <dd>{action}</dd>
            </>
          ))}
        </dl>
        <form method="dialog">
          <button>Close</button>
        </form>
      </dialog>
    </>
  );
}
