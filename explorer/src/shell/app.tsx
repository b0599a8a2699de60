// The frame of the page: the header, the list of views, the source with its reasons, and one view.
import { useEffect, useState } from "preact/hooks";

import { SourcePanel } from "../code/source";
import { present } from "../model/lookup";
import { Selection } from "../model/selection";
import type { Recording } from "../recording";
import { ReasonsOfSelection } from "../stages/reasons";
import { Split } from "../widgets/panel";
import { useKeys } from "../widgets/use_keys";
import { type Explorer, ExplorerContext } from "./context";
import { Header } from "./header";
import { Navigation } from "./navigation";
import { useRoute } from "./route";
import { viewNamed } from "./views";

export function App({ recording }: { recording: Recording }) {
  const explorer = useExplorerState(recording);
  const { subject, route } = explorer;
  const [showsSource, setShowsSource] = useState(true);
  const toggleSource = () => setShowsSource(!showsSource);
  useKeys({ s: toggleSource, Escape: explorer.clearSelection });
  useEffect(() => {
    document.title = `${subject.name} · huecc explorer`;
  }, [subject]);

  const { Component } = viewNamed(route.view);
  const view = (
    <main>
      <Component key={`${subject.name} ${route.view} ${route.run}`} />
    </main>
  );
  return (
    <ExplorerContext.Provider value={explorer}>
      <div class="app">
        <Header showsSource={showsSource} toggleSource={toggleSource} />
        <Navigation />
        {showsSource ? (
          <Split share={0.29}>
            <Split share={0.68} stacked>
              <SourcePanel key={subject.name} />
              <ReasonsOfSelection />
            </Split>
            {view}
          </Split>
        ) : (
          view
        )}
      </div>
    </ExplorerContext.Provider>
  );
}

function useExplorerState(recording: Recording): Explorer {
  const [asked, setRoute] = useRoute();
  const { functions } = recording;
  const subject = functions.find(({ name }) => name === asked.function) ?? present(functions[0]);
  const route = { ...asked, function: subject.name, view: viewNamed(asked.view).id };
  const [selected, setSelected] = useState({ subject, selection: Selection.none });
  const select = (selection: Selection) => setSelected({ subject, selection });
  const [isPredicting, setPredicting] = useState(false);
  return {
    recording,
    subject,
    route,
    go: (changes) => setRoute({ ...route, ...changes }),
    selection: selected.subject === subject ? selected.selection : Selection.none,
    clearSelection: () => select(Selection.none),
    selectLine: (position) => {
      if (position) select(Selection.ofLine(subject, position));
    },
    selectValue: (instruction) => {
      if (instruction) select(Selection.ofValue(subject, instruction));
    },
    selectBlock: (block) => select(Selection.ofBlock(subject, block)),
    isPredicting,
    setPredicting,
  };
}
