// Titled panels, side by side or one above the other, with dividers that can be dragged.
import { type ComponentChildren, toChildArray } from "preact";
import { useRef, useState } from "preact/hooks";

interface PanelProps {
  title: string;
  note?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, note, tools, children }: PanelProps) {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span class="note">{note}</span>
        {tools}
      </header>
      {children}
    </section>
  );
}

interface SplitProps {
  /** How much of the room the first of the two children starts with. */
  share: number;
  stacked?: boolean;
  children: ComponentChildren;
}

export function Split({ share: initialShare, stacked = false, children }: SplitProps) {
  const [share, setShare] = useState(initialShare);
  const whole = useRef<HTMLDivElement>(null);
  const drag = (event: PointerEvent) => {
    const box = whole.current?.getBoundingClientRect();
    if (!box || event.buttons === 0) return;
    const wanted = stacked
      ? (event.clientY - box.top) / box.height
      : (event.clientX - box.left) / box.width;
    setShare(Math.min(0.9, Math.max(0.1, wanted)));
  };
  const [first, second] = toChildArray(children);
  return (
    <div class={stacked ? "split stacked" : "split"} ref={whole}>
      <div style={{ flexGrow: share }}>{first}</div>
      <hr
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) drag(event);
        }}
      />
      <div style={{ flexGrow: 1 - share }}>{second}</div>
    </div>
  );
}
