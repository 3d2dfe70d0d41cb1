// Runs before the first paint, so that a chosen colour scheme never flashes.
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
