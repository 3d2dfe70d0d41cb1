"""Every kind of page, for every kind of visitor."""

import re
from itertools import combinations

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from support import REPOSITORY

# Each page, and what shows that its scripts have finished.
PAGES = {
    "": ".map",
    "languages/": "#app tbody tr",
    "languages/LATIN/": ".map",
    "languages/PASSAMAQUODDY_MALISEET_UnnamedInSource/": ".words",
    "families/": "#app tbody tr",
    "families/#q=slavic": "#app tbody small",
    "families/uralic/": ".hm image",
    "families/mande/": ".hm image",
    "families/uralic/finnic/": ".hm image",
    "families/pidgin/": ".map",
    "concepts/": ".concepts",
    "concepts/water/": ".map[viewBox]",
    "compare/#a=ENGLISH&b=LATIN": "#ldnd",
    "select/#list=ENGLISH&list=DUTCH&list=LATIN": ".hm image",
    "select/#code=en&code=sr&code=vec&code=ga": ".hm image",
    "countries/#country=NA&chosen=NA+ZA": "#app table",
    "place/#in=asjpcode&own=" + "|".join(["ta", "kiN", "%mu", "wo?"] * 10): ".neighbours",
    "map/#from=FINNISH": ".labels text",
    "tree/#find=FINNISH": ".explorer a",
    "findings/": ".cards",
    "findings/stability/": ".main-svg",
    "findings/classification/": ".main-svg",
    "findings/misfits/": "table",
    "languages/BASQUE/": "#family",
    "findings/loans/": ".map",
    "findings/dates/": ".main-svg",
    "findings/trees/": ".hm image",
    "families/mande/expert_tree/": "svg",
    "families/mande/cognate_sets/": "table",
    "check/": "h1",
    "method/": ".arithmetic",
    "asjpcode/": "table",
    "downloads/": "pre",
    "cite/": "blockquote",
}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path[:30])
def test_accessible_and_never_sideways(visit, v20_site, path):
    page = visit(v20_site, path, viewport={"width": 375, "height": 700})
    if PAGES[path] in (".hm image", ".main-svg"):
        page.locator(".heatmap, .plot, #weights").first.scroll_into_view_if_needed()
    page.wait_for_selector(PAGES[path])
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    for scheme, width in ("light", 375), ("dark", 1280):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 700})
        violations = Axe().run(page).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"][:150]) for each in serious] == []


@pytest.mark.parametrize(
    "path",
    [
        "countries/#country=NA&chosen=NA+ZA",
        "select/#code=en&code=nl&code=vec",
        "place/#in=asjpcode&own=" + "|".join(["ta", "kiN"] * 20),
        "findings/classification/",
        "findings/misfits/",
    ],
    ids=lambda path: path[:16],
)
def test_the_tab_key_reaches_every_control(visit, starter_site, path):
    page = visit(starter_site, path)
    page.wait_for_load_state("networkidle")
    controls = page.locator(
        "main :is(a[href], button, input, select, textarea, summary):visible:not(:disabled)"
    )
    page.evaluate("addEventListener('focusin', ({ target }) => (target.dataset.reached = 'yes'))")
    page.locator(".skip").press("Enter")
    for _ in range(controls.count() + 20):
        page.keyboard.press("Tab")
    assert controls.evaluate_all("all => all.filter((each) => !each.dataset.reached).map(String)") == []


def test_the_focus_stays_among_the_chosen_when_one_is_removed(visit, starter_site):
    page = visit(starter_site, "countries/#chosen=NA+ZA+DE")
    page.get_by_label("Remove Namibia").press("Enter")
    page.keyboard.press("Enter")
    assert page.url.endswith("chosen=DE")


def test_open_suggestions_are_accessible(visit, starter_site):
    page = visit(starter_site, "cite/")
    page.fill("#search input", "a")
    page.wait_for_selector("[role=option]")
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []


@pytest.mark.parametrize(
    ("path", "content"),
    [("languages/ENGLISH/", "Geechee"), ("families/uralic/", "Csango"), ("languages/", "A Tong")],
)
def test_readable_without_javascript(visit, v20_site, path, content):
    page = visit(v20_site, path, java_script_enabled=False)
    assert content in page.text_content("main")
    assert page.locator("main a:visible, main summary:visible").count() > 20
    assert page.locator("button:visible").count() == 0


def test_the_heaviest_language_page_is_light(visit, v20_site):
    heaviest = max(v20_site.glob("languages/*/index.html"), key=lambda path: path.stat().st_size)
    page = visit(v20_site, f"languages/{heaviest.parent.name}/")
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert heaviest.stat().st_size < sum(sizes) <= 300_000


# Machado, Oliveira & Fernandes (2009), at full severity, for linear RGB.
VISION = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def seen_as_lab(colour, vision):
    rgb = np.array(list(bytes.fromhex(colour))) / 255
    linear = np.clip(
        np.dot(vision, np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)), 0, 1
    )
    to_xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
    x, y, z = np.cbrt(to_xyz @ linear / to_xyz.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("scheme", [0, -1], ids=["light", "dark"])
@pytest.mark.parametrize(("palette", "size"), [("c", 9), ("d", 5)])
def test_colours_stay_apart_for_colour_blind_readers(vision, scheme, palette, size):
    stylesheet = (REPOSITORY / "site" / "assets" / "css" / "figures.css").read_text("utf-8")
    colours = [
        re.findall("#(......)", rule)[scheme] for rule in re.findall(rf"(?m)^\.{palette}\d .*", stylesheet)
    ]
    assert len(colours) == size
    seen = [seen_as_lab(colour, VISION[vision]) for colour in colours]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 10
