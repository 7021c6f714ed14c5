// The link that brings a friend or a watcher to a table. It names the table, and holds no token.

import { link } from "../context.js";
import { button, field, html, showToast } from "../dom.js";

/** @param {string} table */
export function sharing(table) {
  const address = location.origin + location.pathname + link("table", table);
  const input = html("input", { readonly: true, value: address });
  input.onfocus = () => input.select();
  const copy = async () => {
    input.select();
    // Browsers offer the clipboard only to pages on HTTPS or this computer.
    const copied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
    showToast(copied ? "The link is copied." : "The link is selected: copy it from there.");
  };
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return html(
    "div",
    { class: "sharing" },
    field("Link to this table", input),
    button("Copy", copy),
    local && html("small", {}, "It works on this computer only. For a group, run fogline serve --http."),
  );
}
