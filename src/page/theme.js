// Light or dark: as the system has it, until a person chooses.

import { byId } from "./dom.js";
import { getStored, setStored } from "./storage.js";

export function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (getStored("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    byId("theme").ariaPressed = String(isDark());
  };
  system.onchange = apply;
  byId("theme").onclick = () => {
    setStored("theme", isDark() ? "light" : "dark");
    apply();
  };
  apply();
}
