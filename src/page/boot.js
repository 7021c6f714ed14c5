// Loads the page's modules, or says why they could not be. It is no module itself, since a module
// is refused whenever the Origin is, and so it imports nothing.

import("./main.js").catch(async () => {
  const response = await fetch("main.js", { method: "POST" }).catch(() => undefined);
  const isExplained = response?.status !== 405 && response?.headers.get("content-type")?.startsWith("text/plain");
  const reason = isExplained ? await response?.text() : "A part of it did not arrive.";
  const notice = document.getElementById("offline");
  if (notice) Object.assign(notice, { hidden: false, textContent: `The page cannot be loaded. ${reason} Reload to try again.` });
});
