// The HTTP API, for the collection in the address and the key of this tab.

export class Failure extends Error {
  constructor({ reason, message }) {
    super(message);
    this.reason = reason;
  }
}

export const collection = () => new URLSearchParams(location.search).get("collection") || "default";

export const documentPath = (id) => `documents/${encodeURIComponent(id)}`;

const lost = (message) => new Failure({ reason: "UNAVAILABLE", message });

async function send(method, path, { query = {}, json, file, signal } = {}) {
  const parameters = Object.entries({ collection: collection(), ...query }).flatMap(([name, values]) =>
    [values].flat().filter((value) => value !== "").map((value) => [name, value]),
  );
  const key = sessionStorage.getItem("key");
  const headers = { ...(key && { authorization: `Bearer ${key}` }), ...(json && { "content-type": "application/json" }) };
  let response;
  try {
    const body = json ? JSON.stringify(json) : file;
    response = await fetch(`${path}?${new URLSearchParams(parameters)}`, { method, headers, body, signal });
  } catch {
    throw lost("The server cannot be reached.");
  }
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("keyneeded"));
  const unreadable = { reason: "UNAVAILABLE", message: `The server answered ${response.status}.` };
  throw new Failure(await response.json().catch(() => unreadable));
}

export const call = async (method, path, options) => (await send(method, path, options)).json();

export const download = async (path, options) => (await send(options?.json ? "POST" : "GET", path, options)).blob();

/** For `catch`: a collection that nothing has been written to holds `nothing`. */
export const orEmpty = (nothing) => (error) => (error.reason === "UNKNOWN_COLLECTION" ? nothing : Promise.reject(error));

/** Calls onText with each piece of the answer, and returns the whole response. */
export async function askStreaming(json, onText, signal) {
  const { body } = await send("POST", "chat/stream", { json, signal });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(() => ({ done: true })); // A broken stream is one that is cut short.
  let unread = "";
  for (let piece = await read(); !piece.done; piece = await read()) {
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop();
    for (const event of events) {
      const [, name, data] = event.match(/^event: (\w+)\ndata: (.*)$/s);
      if (name === "response") return JSON.parse(data);
      if (name === "error") throw new Failure(JSON.parse(data));
      onText(JSON.parse(data).text);
    }
  }
  throw lost("The server was lost before the answer was whole.");
}
