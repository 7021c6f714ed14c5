// What the browser remembers. Without storage the page still works, until it is reloaded.

/** @typedef {{table: string, seat: number, token: string, title: string, against: string}} Ticket */
/** @typedef {{name: string, theme: string, tickets: Ticket[], record: {name: string, text: string}}} Stored */

const KEPT_TICKETS = 100;

/** @type {Partial<Stored>} */
const unsaved = {};

/** An opened record belongs to its tab. @param {keyof Stored} key */
const storage = (key) => (key === "record" ? sessionStorage : localStorage);

/** @template {keyof Stored} K @param {K} key @returns {Stored[K] | undefined} */
export function recall(key) {
  try {
    return unsaved[key] ?? JSON.parse(storage(key).getItem(`fogline.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @template {keyof Stored} K @param {K} key @param {Stored[K]} value */
export function remember(key, value) {
  try {
    storage(key).setItem(`fogline.${key}`, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}

/** The seats that this browser has taken, newest first. */
export const tickets = () => recall("tickets") ?? [];

/** @param {Ticket} ticket */
export function keepTicket(ticket) {
  const others = tickets().filter(({ table, seat }) => table !== ticket.table || seat !== ticket.seat);
  remember("tickets", [ticket, ...others].slice(0, KEPT_TICKETS));
}

/** @param {Ticket} ticket */
export function dropTicket(ticket) {
  remember("tickets", tickets().filter(({ token }) => token !== ticket.token));
}
