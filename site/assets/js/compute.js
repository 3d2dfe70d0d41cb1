// The page's side of the worker. Importing this starts it, so that its words load early.
import { withRetry } from "./failures.js";
import { element, fill } from "./page.js";

let starting;
let latest = 0;

/** The worker, once it has its words. After a failure, the next call starts another. */
function start() {
  starting ??= new Promise((resolve, reject) => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const fail = (what) => {
      worker.terminate();
      starting = null;
      reject(new Error(what));
    };
    worker.onerror = () => fail("the script that computes distances");
    worker.onmessage = ({ data }) => (data.isReady ? resolve(worker) : fail("the words of the lists"));
  });
  return starting;
}
// A failure is told when something has to be computed.
start().catch(() => {});

/** Shows progress in `status`. A newer request replaces this one, whose promise then never settles. */
export async function compute(task, input, status) {
  const id = ++latest;
  const bar = element("progress", { "aria-label": "Computing" });
  const say = (...words) => status && id === latest && fill(status, ...words);
  const worker = await withRetry(() => {
    say(bar, " Computing…");
    return start().catch((error) => {
      say(`Waiting for ${error.message}.`);
      throw error;
    });
  });
  return new Promise((resolve, reject) => {
    if (id !== latest) return;
    worker.onmessage = ({ data }) => {
      if (data.id !== latest) return;
      if ("progress" in data) {
        bar.value = data.progress;
        return;
      }
      say(data.error && `This could not be computed: ${data.error}`);
      if (data.error) reject(new Error(data.error));
      else resolve(data.result);
    };
    worker.postMessage({ id, task, ...input });
  });
}

/** Drops the request under way. */
export function cancel(status) {
  latest++;
  fill(status);
}
