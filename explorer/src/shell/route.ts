// Where the reader is, kept in the URL's fragment: #function=gcd&view=dominators&run=0&step=7
import { useEffect, useState } from "preact/hooks";

export interface Route {
  function: string;
  view: string;
  /** Which of a view's several subjects, such as the runs of one algorithm. */
  run: number;
  step: number;
}

function parse(fragment: string): Route {
  const fields = new URLSearchParams(fragment.slice(1));
  const index = (name: string) => Math.max(0, Number.parseInt(fields.get(name) ?? "") || 0);
  return {
    function: fields.get("function") ?? "",
    view: fields.get("view") ?? "",
    run: index("run"),
    step: index("step"),
  };
}

export function fragmentOf(route: Partial<Route>): string {
  const given = Object.entries(route).filter(([, value]) => value);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString()}`;
}

// Browsers stop a page that rewrites its URL too often, as a key held down would.
const SETTLING_MILLISECONDS = 100;

export function useRoute(): [Route, (route: Route) => void] {
  const [route, setRoute] = useState(() => parse(location.hash));
  useEffect(() => {
    // By the time that this runs, the timer below may have put the old fragment back.
    addEventListener("hashchange", ({ newURL }) => setRoute(parse(new URL(newURL).hash)));
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => {
      if (route.view) history.replaceState(null, "", fragmentOf(route));
    }, SETTLING_MILLISECONDS);
    return () => {
      clearTimeout(timer);
    };
  }, [route]);

  // The back button returns to the view before, not to the step before.
  const go = (next: Route) => {
    if (next.view !== route.view || next.function !== route.function) {
      history.pushState(null, "", fragmentOf(next));
    }
    setRoute(next);
  };
  return [route, go];
}
