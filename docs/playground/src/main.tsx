import { render } from "preact";
import { App } from "./app";
import { keepFocus } from "./focus";
import "./style/page.css";
import "./style/controls.css";
import "./style/board.css";
import "./style/screens.css";

render(<App />, document.body);
keepFocus();
