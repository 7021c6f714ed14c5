// The client of the protocol, and the page's only way to the engine: lines over a WebSocket.

/** An `error` reply, or input that the page rejects itself. */
export class RequestError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The connection ended before the reply came. */
export class ConnectionClosed extends Error {}

/** For `catch`: makes one error code an absent reply. @param {string} code */
export const ignoring = (code) => (/** @type {unknown} */ error) => {
  if (error instanceof RequestError && error.code === code) return undefined;
  throw error;
};

/**
 * Writes a request. Each value becomes one word, whatever it holds; an undefined key is left out.
 * @param {string} command
 * @param {(string | number | Record<string, string | number | undefined>)[]} parts
 */
export function request(command, ...parts) {
  const words = parts.flatMap((part) =>
    typeof part === "object"
      ? Object.entries(part).flatMap(([key, value]) => (value === undefined ? [] : `${key}=${quote(value)}`))
      : quote(part),
  );
  return [command, ...words].join(" ");
}

/** @param {string | number} value */
function quote(value) {
  const text = String(value).replace(/\p{Cc}/gu, " ");
  return /^[\w.,:/+-]+$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

export class Connection {
  /** @type {(event: any) => void} */
  onEvent = () => {};
  /** Replies come in the order of the requests. @type {{resolve(reply: any): void, reject(error: Error): void}[]} */
  #pending = [];
  #socket;
  #log;

  /**
   * @param {(direction: "sent" | "received", line: string) => void} log
   * @param {() => void} onClose
   */
  constructor(log, onClose) {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#log = log;
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => {
      for (const promise of this.#pending.splice(0)) promise.reject(new ConnectionClosed());
      onClose();
    };
  }

  async open() {
    await new Promise((resolve, reject) => {
      this.#socket.addEventListener("open", resolve);
      this.#socket.addEventListener("close", () => reject(new ConnectionClosed()));
    });
    await this.send("set format=json");
  }

  /** Sends one line, which is neither blank nor a comment. @param {string} line @returns {Promise<any>} */
  send(line) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(new ConnectionClosed());
    this.#log("sent", line);
    this.#socket.send(line);
    return new Promise((resolve, reject) => this.#pending.push({ resolve, reject }));
  }

  close() {
    this.#socket.close();
  }

  /** @param {string} line */
  #receive(line) {
    this.#log("received", line);
    // Text comes from a full server, or after `set format=text` was typed. Both need a new connection.
    if (!line.startsWith("{")) return this.close();
    const message = JSON.parse(line);
    if (message.ok) this.#pending.shift()?.resolve(message);
    else if (message.error) this.#pending.shift()?.reject(new RequestError(message.error, message.message));
    else if (message.event) this.onEvent(message.event);
  }
}

/**
 * Makes `work` run one at a time. Calls that come while it runs cause one more run after it.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
