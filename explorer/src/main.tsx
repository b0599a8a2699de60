import { render } from "preact";

render(<p>huecc</p>, document.body);
import "./styles/theme.css";
