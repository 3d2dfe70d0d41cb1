// The page's side of the worker. Importing this starts it, so that its words load early.
import { element, fill } from "./page.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
let requests = 0;

/** Shows progress in `status`. A newer request replaces this one, whose promise then never settles. */
export function compute(task, input, status) {
  const id = ++requests;
  const bar = element("progress", { "aria-label": "Computing" });
  if (status) fill(status, bar, " Computing…");
  worker.postMessage({ id, task, ...input });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      if (data.id !== id) return;
      if ("progress" in data) {
        bar.value = data.progress;
        return;
      }
      if (status) fill(status, data.error && "The words did not load. Check your connection, and reload the page.");
      if (data.error) reject(new Error(data.error));
      else resolve(data.result);
    };
  });
}

/** Drops the request under way. */
export function cancel(status) {
  worker.onmessage = null;
  fill(status);
}
