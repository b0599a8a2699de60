import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { FlowBlock } from "../model/flow";
import { present } from "../model/lookup";
import type { Selection } from "../model/selection";
import type { Instruction, Position, RecordedFunction, Recording } from "../recording";
import type { Route } from "./route";

/** What all the views share. */
export interface Explorer {
  recording: Recording;
  /** The function on show. */
  subject: RecordedFunction;
  route: Route;
  go: (changes: Partial<Route>) => void;
  selection: Selection;
  clearSelection: () => void;
  selectLine: (position: Position | null | undefined) => void;
  selectValue: (instruction: Instruction | undefined) => void;
  selectBlock: (block: FlowBlock) => void;
  isPredicting: boolean;
  setPredicting: (isPredicting: boolean) => void;
}

export const ExplorerContext = createContext<Explorer | null>(null);

export function useExplorer(): Explorer {
  return present(useContext(ExplorerContext));
}
