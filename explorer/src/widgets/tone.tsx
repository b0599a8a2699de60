/**
 * The ways in which a line, a block or an edge can stand out. Each has a shape of its own as well
 * as a color: see styles/drawings.css.
 */
export type Tone = "current" | "related" | "good" | "bad" | "faded";

/** Says what the tones of a drawing mean. */
export function Legend({ tones }: { tones: Partial<Record<Tone, string>> }) {
  return (
    <>
      {Object.entries(tones).map(([tone, meaning]) => (
        <span>
          <svg width="20" height="14" class={`node ${tone}`}>
            <rect class="frame" x="2" y="2" width="16" height="10" rx="2" />
          </svg>
          {meaning}
        </span>
      ))}
    </>
  );
}
