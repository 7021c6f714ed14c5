// Keeps the keyboard's focus somewhere useful while the page changes around it.

/** Makes a change, and calls `rescue` if that took away what had the focus. @param {() => void} change @param {() => void} rescue */
export function keepingFocus(change, rescue) {
  const focused = document.activeElement;
  change();
  if (focused && !focused.checkVisibility()) rescue();
}

/** Notes where within `root` the focus is. The result puts it on whatever is in that place then. @param {HTMLElement} root */
export function focusPlace(root) {
  /** @type {number[]} */
  const path = [];
  for (let at = document.activeElement; at?.parentElement && at !== root && root.contains(at); at = at.parentElement) {
    path.unshift([...at.parentElement.children].indexOf(at));
  }
  return () => {
    const found = path.reduce((/** @type {Element | undefined} */ at, index) => at?.children[index], root);
    if (found instanceof HTMLElement) found.focus({ preventScroll: true });
  };
}
