// Runs before the first paint, so that a chosen colour scheme never flashes.
{
  const page = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const announce = () => dispatchEvent(new Event("schemechange"));
  page.classList.add("js");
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
