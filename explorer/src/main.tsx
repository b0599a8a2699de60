import "./styles/theme.css";
import "./styles/shell.css";
import "./styles/listings.css";
import "./styles/drawings.css";
import "./styles/player.css";

import { render } from "preact";

import { present } from "./model/lookup";
import type { Recording } from "./recording";
import { App } from "./shell/app";

const recording = JSON.parse(
  present(document.getElementById("recording")).textContent,
) as Recording;
render(<App recording={recording} />, document.body.appendChild(document.createElement("div")));
