import { createContext } from "preact";

/** The node that predict mode is asking about, which a drawing brings into sight and marks. */
export const AskedNode = createContext<number | undefined>(undefined);
