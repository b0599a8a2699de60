import { useKeys } from "../widgets/use_keys";
import { useExplorer } from "./context";
import { fragmentOf } from "./route";
import { GROUPS, VIEWS } from "./views";

export function Navigation() {
  const { route, go } = useExplorer();
  const moveBy = (distance: number) => () => {
    const view = VIEWS[VIEWS.findIndex(({ id }) => id === route.view) + distance];
    if (view) go({ view: view.id, run: 0, step: 0 });
  };
  useKeys({ "[": moveBy(-1), "]": moveBy(1) });
  return (
    <nav>
      {GROUPS.map(({ title, views }) => (
        <>
          <h2>{title}</h2>
          {views.map(({ id, title }) => (
            <a
              href={fragmentOf({ function: route.function, view: id })}
              aria-current={id === route.view ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </>
      ))}
    </nav>
  );
}
