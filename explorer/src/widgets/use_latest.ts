import { useRef } from "preact/hooks";

/** Whichever of two values changed last, unless it is undefined. At first, the preferred one. */
export function useLatest<Value>(preferred: Value | undefined, other: Value | undefined) {
  const last = useRef({ preferred, other, latest: preferred ?? other }).current;
  if (other !== last.other) last.latest = other ?? last.latest;
  if (preferred !== last.preferred) last.latest = preferred ?? last.latest;
  Object.assign(last, { preferred, other });
  return last.latest;
}
