// Every scenario.

import "./games.js";
import "./lobby.js";
import "./setups.js";
import "./play.js";
import "./endings.js";
import "./records.js";
import "./analysis.js";
import "./network.js";
import "./proxies.js";
import "./screens.js";
