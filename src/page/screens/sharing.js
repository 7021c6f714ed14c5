// A link to pass on. It holds no token.

import { copyFrom } from "../clipboard.js";
import { field, html } from "../dom.js";
import { Notice } from "../notice.js";

/** @param {string} label */
export function sharing(label) {
  const [input, notice] = [html("input", { readonly: true }), new Notice()];
  input.onfocus = () => input.select();
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const element = html(
    "div",
    { class: "sharing" },
    field(label, input),
    notice.button("Copy", () => copyFrom(input, notice)),
    notice.element,
    isLocal && html("small", {}, "It works on this computer only. For a group, run fogline serve --http."),
  );
  const show = (/** @type {string} */ address) => {
    input.value = location.origin + location.pathname + address;
    notice.say("");
  };
  return { element, show };
}
