// What the signs of Sea Battle mean.

import { html, svg } from "../dom.js";
import { signs } from "../legend.js";
import { corners, crosshair, diamond, shot } from "./art.js";

export const legend = () =>
  html(
    "details",
    { class: "legend" },
    html("summary", {}, "The signs"),
    signs([
      ["A miss", shot("miss")],
      ["A hit", shot("hit")],
      ["A sink", shot("sink")],
      ["The last shot", corners()],
      ["Aimed at", crosshair()],
      ["The engine’s choice", diamond()],
      ["The chance of a ship, in percent", svg("text", { class: "chance sample" }, "24")],
    ]),
  );
