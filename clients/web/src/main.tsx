import { render } from "preact";
import { App } from "./App";
import { connect } from "./state/service";
import "./styles/base.css";
import "./styles/parts.css";
import "./styles/table.css";
import "./styles/tournament.css";

void connect().then(() => render(<App />, document.getElementById("app")!));

// Without one, as in some private windows, the app works but does not open offline.
navigator.serviceWorker?.register("worker.js").catch(() => {});
