// Web Storage. Without storage the page still works, until it is reloaded.

/** @typedef {{table: string, seat: number, token: string, title: string, against: string}} SavedSeat */
/** @typedef {{name: string, theme: string, numbering: string, tickets: SavedSeat[], file: import("./types.d.ts").GameFile}} Stored */

const MAX_SAVED_SEATS = 100;

/** @type {Partial<Stored>} */
const unsaved = {};

/** An opened file belongs to its tab. @param {keyof Stored} key */
const storage = (key) => (key === "file" ? sessionStorage : localStorage);

/** @template {keyof Stored} K @param {K} key @returns {Stored[K] | undefined} */
export function getStored(key) {
  try {
    return unsaved[key] ?? JSON.parse(storage(key).getItem(`fogline.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @template {keyof Stored} K @param {K} key @param {Stored[K]} value */
export function setStored(key, value) {
  try {
    storage(key).setItem(`fogline.${key}`, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}

/** The seats that this browser has taken, newest first. The key is a stored format. */
export const savedSeats = () => getStored("tickets") ?? [];

/** @param {SavedSeat} saved */
export function saveSeat(saved) {
  const others = savedSeats().filter(({ table, seat }) => table !== saved.table || seat !== saved.seat);
  setStored("tickets", [saved, ...others].slice(0, MAX_SAVED_SEATS));
}

/** @param {SavedSeat} saved */
export function forgetSeat(saved) {
  setStored("tickets", savedSeats().filter(({ token }) => token !== saved.token));
}
