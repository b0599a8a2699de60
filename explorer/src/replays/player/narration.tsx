import { Prose } from "../../widgets/prose";

export function Narration({ text }: { text: string }) {
  return (
    <p class="narration" aria-live="polite">
      <Prose text={text} />
    </p>
  );
}
