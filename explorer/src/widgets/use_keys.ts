import { useLayoutEffect } from "preact/hooks";

/** Binds keys, such as "p" or "Shift+ArrowUp", for as long as the component is on the page. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const isShifted = event.shiftKey && event.key.startsWith("Arrow");
      const action = actions[isShifted ? `Shift+${event.key}` : event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (belongsToControl(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listener);
    return () => {
      removeEventListener("keydown", listener);
    };
  });
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, input[type=search], dialog, dialog *")) return true;
  return key === " " && target.matches("button, input[type=checkbox], input[type=radio]");
}
