"""The site's features in Chromium, each on a cold cache from a server on this machine."""

import shutil
import statistics
import sys
import time
from urllib.parse import urlencode

from benchmarks.measure import REPOSITORY, peak_so_far

WATCH_LONG_TASKS = """window.longest = 0;
const note = ({ duration }) => (longest = Math.max(longest, duration));
new PerformanceObserver((tasks) => tasks.getEntries().forEach(note))
  .observe({ type: "longtask", buffered: true });"""
KEYSTROKES = """async (queries) => {
  const input = document.querySelector("#search input");
  const times = [];
  for (const query of queries) {
    for (let length = 1; length <= query.length; length++) {
      await new Promise((resume) => setTimeout(resume, 50));
      const started = performance.now();
      input.value = query.slice(0, length);
      input.dispatchEvent(new Event("input"));
      await new Promise((resume) =>
        new MutationObserver(resume).observe(input.parentNode, { subtree: true, childList: true }));
      document.body.getBoundingClientRect();
      times.push(performance.now() - started);
    }
  }
  return Math.max(...times);
}"""


def features(bench):
    from playwright.sync_api import sync_playwright

    sys.path.append(str(REPOSITORY / "tests"))
    from support import serving, starter_rows

    site = bench.v20_site
    ids = (site / "downloads" / "world-ldnd.ids.txt").read_text().splitlines()
    tasks = {
        "Language page": ("languages/ENGLISH/", "#search input"),
        "Compare": ("compare/#a=FINNISH&b=HUNGARIAN", "#ldnd"),
        "Place a list": ("place/#" + urlencode({"own": "|".join(starter_rows()[9][12:])}), ".neighbours"),
        "300-list matrix, with heatmap": (
            "select/#" + urlencode({"list": ids[::27][:300]}, True),
            ".hm image",
        ),
        "Atlantic-Congo, until its map and tree answer": ("families/atlantic-congo/", ".save"),
        "Atlantic-Congo, with heatmap": ("families/atlantic-congo/", ".hm image"),
        "World tree": ("tree/", ".explorer text"),
        "Map by distance": ("map/#from=SWAHILI", ".layers .chosen"),
        "Concept page": ("concepts/dog/", ".map[viewBox]"),
        "Index of languages": ("languages/", "#app tbody tr"),
    }
    with serving(site.parent) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        home = f"{address}{site.name}/"
        for label, (path, ready) in tasks.items():
            times, pauses, peaks = [], [], []
            for _ in range(3):
                with browser.new_context() as context:
                    page = context.new_page()
                    page.add_init_script(WATCH_LONG_TASKS)
                    started = time.perf_counter()
                    page.goto(home + path, wait_until="commit")
                    page.wait_for_function("(ready) => document.querySelector(ready)", arg=ready, polling=20)
                    times.append(time.perf_counter() - started)
                    page.wait_for_timeout(200)
                    pauses.append(page.evaluate("longest"))
                    peaks.append(_peak_of_tab(browser))
            bench.report(
                f"Browser: {label} (longest pause {statistics.median(pauses):.0f} ms)",
                statistics.median(times),
                statistics.median(peaks),
            )
        page = browser.new_page()
        page.goto(home)
        page.fill("#search input", "x")
        page.wait_for_selector("[role=option]")
        slowest = page.evaluate(KEYSTROKES, ["standard german", "cmn", "zho", "austronesian", "an"])
        bench.report("Browser: slowest search keystroke", slowest / 1000, _peak_of_tab(browser))


def _peak_of_tab(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return max(peak_so_far(each["id"]) for each in processes if each["type"] == "renderer")
