// Requests as text, and the ways in which they fail.

/** An `error` reply. */
export class RequestError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** What the page refuses by itself, in words that are ready to show. */
export class PageError extends RequestError {
  /** @param {string} message */
  constructor(message) {
    super("page", message);
  }
}

/** The connection ended before the reply came. */
export class ConnectionClosed extends Error {
  constructor() {
    super("the connection has closed");
  }
}

/** For `catch`: makes some error codes an absent reply. @param {string[]} codes */
export const ignoring =
  (...codes) =>
  (/** @type {unknown} */ error) => {
    if (error instanceof RequestError && codes.includes(error.code)) return undefined;
    throw error;
  };

/** For `catch`: makes one error code's refusal the reply. @param {string} code */
export const expecting = (code) => (/** @type {unknown} */ error) => {
  if (error instanceof RequestError && error.code === code) return error;
  throw error;
};

/** A value as a request has it. @param {unknown} value */
export const asText = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

/**
 * Writes a request. Each key and value becomes one word, whatever it holds; an undefined key is left out.
 * @param {string} command
 * @param {(string | number | Record<string, string | number | undefined>)[]} parts
 */
export function request(command, ...parts) {
  const words = parts.flatMap((part) =>
    typeof part === "object"
      ? Object.entries(part).flatMap(([key, value]) => (value === undefined ? [] : `${key.replace(/[^\w-]/g, "_")}=${quote(value)}`))
      : quote(part),
  );
  return [command, ...words].join(" ");
}

/** @param {string | number} value */
function quote(value) {
  const text = String(value).replace(/\p{Cc}/gu, " ");
  return /^[\w.,:/+-]+$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** The keys in a text that the engine wrote without quotes. @param {string} text @returns {Record<string, string>} */
export const keysIn = (text) => Object.fromEntries(text.split(" ").flatMap((word) => (word.includes("=") ? [word.split("=")] : [])));

/** The entries of a list that is text. @param {string} [list] */
export const items = (list = "") => list.split(/[, ]/).filter(Boolean);
