// Talking to the server. Addresses are relative, so that a proxy may add a prefix.

const USUAL_SECONDS = 10;
const FILE_SECONDS = 120;
const RETRY_MS = [300, 1000, 2000, 4000];
const NO_ANSWER = "The table did not answer. Check your connection, then try again.";

/** A request that failed. Its `status` is 0 if the server was not heard from. */
export class Refused extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }

  get shutOut() {
    return this.status === 401 || this.status === 403;
  }

  /** Whether the same request may succeed in a while. */
  get passing() {
    return !this.status || this.status === 429 || this.status >= 500;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const backOff = (failures) => pause(RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** A body that is a Blob is sent as it is; any other, as JSON. */
function send(path, { body, query = {}, token }, signal) {
  const place = new URLSearchParams(location.search);
  const headers = { "nightfight-as": encodeURIComponent(place.get("as") ?? "") };
  if (token) headers.authorization = `Bearer ${encodeURIComponent(token)}`;
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
  if (place.has("table") && !token) search.set("table", place.get("table"));
  if (body && !(body instanceof Blob)) {
    headers["content-type"] = "application/json";
    body = JSON.stringify(body);
  }
  return fetch(`page/${path}?${search}`, { method: body ? "POST" : "GET", headers, body, signal });
}

async function refusal(response) {
  const { status } = response;
  const { message } = await response.json().catch(() => ({}));
  if (message) return new Refused(message, status);
  // These come from a proxy that could not reach the server, or gave up on it.
  return status > 501 ? new Refused(NO_ANSWER) : new Refused(`The server answered ${status}. Try again.`, status);
}

/** Send a request and `read` its response, all within its `seconds`. */
async function exchange(path, options, read) {
  const { signal, body, seconds = body instanceof Blob ? FILE_SECONDS : USUAL_SECONDS } = options;
  const line = new AbortController();
  const hangUp = () => line.abort();
  const timer = setTimeout(hangUp, seconds * 1000);
  signal?.addEventListener("abort", hangUp);
  try {
    const response = await send(path, options, line.signal);
    if (!response.ok) throw await refusal(response);
    return await read(response);
  } catch (error) {
    throw error instanceof Refused ? error : new Refused(NO_ANSWER);
  } finally {
    clearTimeout(timer);
  }
}

/** A response whose body may take any time. */
export const request = (path, options = {}) => exchange(path, options, (response) => response);

export const ask = (path, options = {}) => exchange(path, options, (response) => response.json());

export const fetchFile = (path, query) => exchange(path, { query, seconds: FILE_SECONDS }, (response) => response.blob());

/** The server-sent events of a response, as [name, data]. A comment has neither. */
export async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const frames = (rest + chunk.value).split("\n\n");
    rest = frames.pop();
    for (const frame of frames) {
      const data = frame.match(/^data: (.*)$/m);
      yield [frame.match(/^event: (.*)$/m)?.[1], data && JSON.parse(data[1])];
    }
  }
}
