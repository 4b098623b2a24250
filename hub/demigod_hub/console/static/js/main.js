// Starts the console. Each import looks after one part of the page.

import "./bar.js";
import "./command.js";
import "./inbox.js";
import "./inspector.js";
import "./log.js";
import "./map.js";
import "./order.js";
import "./pending.js";
import "./prepare.js";
import "./rehearse.js";
import "./seats.js";
import "./shortcuts.js";
import "./tools.js";
import { connect } from "./live.js";
import { addTab, showTab } from "./tabs.js";

addTab({ id: "run", label: "Run", order: 10 });
showTab("run");
connect();
