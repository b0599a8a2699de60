// Every view of the page. An ID is what the URL's fragment calls it.
import type { FunctionComponent } from "preact";

import { ColoringView } from "../replays/coloring/coloring_view";
import { HazardsView } from "../replays/copies/hazards_view";
import { SequencingView } from "../replays/copies/sequencing_view";
import { DominatorsView } from "../replays/dominance/dominators_view";
import { FrontiersView } from "../replays/dominance/frontiers_view";
import { SccpView } from "../replays/sccp/sccp_view";
import { SpillingView } from "../replays/spilling/spilling_view";
import { LivenessView } from "../replays/ssa/liveness_view";
import { PhisView } from "../replays/ssa/phis_view";
import { RenamingView } from "../replays/ssa/renaming_view";
import { AssemblyView } from "../stages/assembly";
import { NamesView } from "../stages/names";
import { PassesView } from "../stages/passes";
import { ReasonsView } from "../stages/reasons";
import { CfgView, MachineView, SsaView } from "../stages/snapshots";
import { SyntaxView } from "../stages/syntax";
import { TokensView } from "../stages/tokens";

export interface View {
  id: string;
  title: string;
  Component: FunctionComponent;
}

const CFG: View = { id: "cfg", title: "Control flow", Component: CfgView };

export const GROUPS: { title: string; views: View[] }[] = [
  {
    title: "Stages",
    views: [
      { id: "tokens", title: "Tokens", Component: TokensView },
      { id: "ast", title: "Syntax tree", Component: SyntaxView },
      { id: "names", title: "Names and types", Component: NamesView },
      CFG,
      { id: "ssa", title: "SSA", Component: SsaView },
      { id: "passes", title: "Passes", Component: PassesView },
      { id: "machine", title: "Machine IR", Component: MachineView },
      { id: "assembly", title: "Assembly", Component: AssemblyView },
      { id: "why", title: "Why, and why not", Component: ReasonsView },
    ],
  },
  {
    title: "Step by step",
    views: [
      { id: "dominators", title: "Dominators", Component: DominatorsView },
      { id: "frontiers", title: "Frontiers", Component: FrontiersView },
      { id: "liveness", title: "Liveness", Component: LivenessView },
      { id: "phis", title: "Phi placement", Component: PhisView },
      { id: "renaming", title: "Renaming", Component: RenamingView },
      { id: "sccp", title: "Constants", Component: SccpView },
      { id: "spilling", title: "Spilling", Component: SpillingView },
      { id: "coloring", title: "Coloring", Component: ColoringView },
      { id: "copies", title: "Parallel copies", Component: SequencingView },
      { id: "hazards", title: "Lost copy, swap", Component: HazardsView },
    ],
  },
];

export const VIEWS = GROUPS.flatMap(({ views }) => views);

export function viewNamed(id: string): View {
  return VIEWS.find((view) => view.id === id) ?? CFG;
}
