// Says what did not load, and tries again when the visitor asks or the connection returns.

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const text = make("span");
const notice = make("p", { className: "note failure", role: "alert" });
notice.append(text, make("button", { type: "button", className: "button", textContent: "Try again", onclick: retry }));
let waiting = [];

function retry() {
  notice.remove();
  for (const { resume } of waiting) resume();
  waiting = [];
}
addEventListener("online", retry);

function askToRetry(what) {
  return new Promise((resume) => {
    waiting.push({ what, resume });
    const all = new Intl.ListFormat("en").format(new Set(waiting.map((each) => each.what)));
    text.textContent = `Could not load ${all}. Check your connection.`;
    if (!notice.isConnected) document.querySelector("main").append(notice);
  });
}

/**
 * The result of `attempt`, which rejects with an Error that names what it could not load.
 * This never rejects: the caller waits through a failure, and goes on after a retry as if there had been none.
 */
export async function withRetry(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch ({ message }) {
      await askToRetry(message);
    }
  }
}
