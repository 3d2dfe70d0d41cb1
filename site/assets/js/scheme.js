// Runs before the first paint and before any module: a chosen colour scheme never flashes, and no failure is missed.
{
  const page = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const announce = () => dispatchEvent(new Event("schemechange"));
  // From a file, browsers load no module and open no folder's index.html.
  if (location.protocol !== "file:") page.classList.add("js");
  else {
    const note = '<p class="starter">Links and tools need a web server. Run <code>asjp-portal serve</code></p>';
    addEventListener("DOMContentLoaded", () => document.body.insertAdjacentHTML("afterbegin", note));
  }

  // A browser does not fetch a failed module again, so only a reload helps. The address keeps the state.
  const offerReload = () => {
    if (document.readyState === "loading") return addEventListener("DOMContentLoaded", offerReload);
    if (document.getElementById("reload")) return;
    const button = '<button type="button" class="button" id="reload">Reload the page</button>';
    const text = "<span>Could not load this page's scripts. Check your connection.</span>";
    document
      .querySelector("main")
      .insertAdjacentHTML("beforeend", `<p class="note failure" role="alert">${text}${button}</p>`);
    document.getElementById("reload").onclick = () => location.reload();
  };
  if (location.protocol !== "file:") {
    addEventListener("error", ({ target }) => target.type === "module" && offerReload(), true);
    // Browsers word a failed import() differently, but all name the module.
    addEventListener("unhandledrejection", ({ reason }) => /\bmodule\b/.test(reason?.message) && offerReload());
  }

  prefersDark.addEventListener("change", announce);

  addEventListener("click", (event) => {
    if (!event.target.matches(".scheme")) return;
    const dark = page.dataset.scheme ? page.dataset.scheme === "dark" : prefersDark.matches;
    page.dataset.scheme = dark ? "light" : "dark";
    announce();
    localStorage.setItem("scheme", page.dataset.scheme);
  });

  const chosen = localStorage.getItem("scheme");
  if (chosen) page.dataset.scheme = chosen;
}
