"""Saved figures look like the screen, and say what they show and whose data it is."""

import base64
import re
import struct
from xml.etree import ElementTree

import numpy as np
import pytest
from browser_support import downloaded
from figure_support import drawn_heatmap

GREYS = """async ([picture, box, size]) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
  await image.decode();
  const context = new OffscreenCanvas(...size).getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, ...box, 0, 0, ...size);
  return context.getImageData(0, 0, ...size).data.filter((_, place) => place % 4 === 1).join(" ");
}"""
NEW_FIGURE = """async (drawing) => {
  const figure = document.createElement("figure");
  figure.innerHTML = `${drawing}<ul class="legend"><li class="c2">North</ul>
    <ul class="legend" hidden><li>Off</ul>`;
  document.querySelector("main").append(figure);
  (await import("../assets/js/save.js")).offerSaving(figure, "network");
}"""


def saved(page, name, kind):
    return downloaded(page, page.get_by_label(f"Save {name} as {kind}").first)


def texts(file):
    return ["".join(each.itertext()).strip() for each in ElementTree.parse(file).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("path", "name", "selector"),
    [
        ("map/", "map", ".map[viewBox]"),
        ("families/uralic/", "tree", ".tree.rows"),
        ("families/uralic/", "map", ".map"),
        ("families/uralic/", "heatmap", ".heatmap svg"),
    ],
)
def test_a_saved_png_matches_the_screen(visit, starter_site, path, name, selector):
    page = visit(starter_site, path, viewport={"width": 1000, "height": 1200}, device_scale_factor=3)
    if name == "heatmap":
        drawn_heatmap(page)
    drawing = page.locator(selector).first
    drawing.wait_for()
    page.evaluate("document.querySelectorAll('.zoom').forEach((buttons) => buttons.remove())")
    drawing.scroll_into_view_if_needed()
    screen, box = page.screenshot(), drawing.bounding_box()
    on_screen = [3 * box[side] for side in ("x", "y", "width", "height")]
    sheet = ElementTree.parse(saved(page, name, "SVG")).getroot()
    picture = saved(page, name, "PNG").read_bytes()
    (pixels,) = struct.unpack(">I", picture[16:20])
    assert pixels >= 2400

    corner = map(float, re.findall(r"[\d.]+", sheet.find(".//*[@id='drawing']").get("transform")))
    crop = [each * pixels / float(sheet.get("width")) for each in (*corner, box["width"], box["height"])]
    across, down = int(box["width"] / 6), int(box["height"] / 6)

    def blurred(png, part):
        greys = page.evaluate(GREYS, [base64.b64encode(png).decode(), part, [4 * across, 4 * down]])
        return np.array(greys.split(), float).reshape(down, 4, across, 4).mean(axis=(1, 3)).ravel()

    shown, kept = blurred(screen, on_screen), blurred(picture, crop)
    ink = np.abs(shown - np.median(shown))
    assert np.abs(kept - np.median(kept)).sum() == pytest.approx(ink.sum(), rel=0.06)
    assert np.corrcoef(shown, kept)[0, 1] > 0.95


def test_saved_figures_have_a_title_a_legend_a_credit_and_a_name(visit, starter_site):
    page = visit(starter_site, "families/uralic/")
    drawn_heatmap(page)
    legend = page.locator(".legend li").first.inner_text()
    for name in "heatmap", "tree", "map":
        with page.expect_download() as download:
            page.get_by_label(f"Save {name} as SVG").first.click()
        assert download.value.suggested_filename == f"uralic-{name}.svg"
        title, *rest = texts(download.value.path())
        assert "Uralic" in title
        assert legend in rest
        assert re.search(r"Data: \w.* model-transcribed\..*uralic/$", " ".join(rest))
        assert "Click" not in " ".join(rest)


def test_a_colour_that_means_something_else_gets_no_legend(visit, starter_site):
    page = visit(starter_site, "families/indo-european/")
    page.locator("summary", has_text="Facing").first.click()
    written = texts(saved(page, "facing-ldnd", "SVG"))
    assert "Danish" in written
    assert not set(page.locator("ul.legend li").all_inner_texts()) & set(written)


def test_the_numbers_on_a_language_map_are_explained(visit, starter_site):
    page = visit(starter_site, "languages/")
    page.locator("#app tbody a").first.click()
    nearest = page.locator(".neighbours tbody a").first.inner_text()
    assert f"1 {nearest}" in texts(saved(page, "map", "SVG"))


@pytest.mark.parametrize("tag", ["svg", "canvas"])
def test_any_figure_saves_from_its_markup(visit, starter_site, tag):
    page = visit(starter_site, "cite/")
    page.evaluate(NEW_FIGURE, f'<{tag} width="300" height="90" aria-label="NeighborNet"></{tag}>')
    title, legend, credit, *_ = texts(saved(page, "network", "SVG"))
    assert title.endswith(": NeighborNet")
    assert (legend, credit[:5]) == ("North", "Data:")


def test_a_finding_saves_its_plot(visit, v20_site):
    page = visit(v20_site, "findings/stability/")
    plot = page.locator(".plot").first
    plot.scroll_into_view_if_needed()
    written = texts(saved(page, "plot", "SVG"))
    assert plot.get_attribute("aria-label").startswith(written[0])
    assert plot.locator(".xtitle").text_content() in written
