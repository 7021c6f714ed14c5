// Copies text.

/** @import { Notice } from "./notice.js" */

/** Copies what a field shows. @param {HTMLInputElement | HTMLTextAreaElement} field @param {Notice} notice */
export async function copyFrom(field, notice) {
  field.select();
  // Browsers offer the clipboard only to pages on HTTPS or this computer.
  const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  notice.say(isCopied ? "Copied." : "It is selected: copy it from there.", false);
}
