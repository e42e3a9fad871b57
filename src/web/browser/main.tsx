import { render } from "preact";
import { App } from "./app.js";
import { listenForKeys } from "./keyboard.js";

listenForKeys();
render(<App />, document.body);
