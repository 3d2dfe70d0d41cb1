"""The network's drawing and the dialect map: their geometry, and their macros in a browser."""

import re
import shutil
from itertools import combinations
from types import SimpleNamespace

import jinja2
import numpy as np
import pytest
import shapely
from axe_playwright_python.sync_playwright import Axe
from hypothesis import given
from hypothesis import strategies as st
from support import HOSTILE, REPOSITORY, STARTER

import asjp_portal
from asjp_portal.distances.geographic import kilometres
from asjp_portal.site.figures import network_drawing
from asjp_portal.site.figures.dialect_map import MAX_LISTS, dialect_map
from asjp_portal.site.figures.network_drawing import draw_network
from asjp_portal.site.figures.speech_colours import speech_colours
from asjp_portal.trees.network import neighbor_net

SEEDS = st.integers(0, 10**6)
NAMES = [f"{'Upper ' * (number % 3)}Wami {number}" for number in range(100)]
PLACES = {
    "one": [(25.7, 107.9)],
    "two": [(25.7, 107.9), (25.71, 107.9)],
    "one spot": [(25.7, 107.9)] * MAX_LISTS,
    "in a line": [(10, 20 + step / 10) for step in range(9)],
    "date line": [(-16.5, 179.5), (-16.8, -179.9), (-18.1, 178.4), (-21.1, -175.2)],
    "far apart": [(64, -51), (71, -156), (64.5, -173), (52, -174), (58, -68)],
    "round the world": [(0, longitude) for longitude in range(-180, 180, 20)],
    "poles": [(89, 0), (-89, 100)],
}


def distances_of(seed, count, dimensions=6):
    points = np.random.default_rng(seed).random((count, dimensions))
    return np.linalg.norm(points[:, None] - points, axis=2).astype(np.float32)


def lines_of(path):
    return [
        np.cumsum(np.reshape(re.findall(r"-?\d+", line), (-1, 2)).astype(int), axis=0)
        for line in path.split("M")[1:]
    ]


@given(SEEDS, st.integers(2, 40))
def test_the_way_round_the_outline_passes_each_split_twice_and_every_tip(seed, count):
    network = neighbor_net(distances_of(seed, count))
    drawing = draw_network(network, NAMES)
    outline = shapely.LineString(lines_of(drawing.outline)[0] / drawing.finer)
    length = outline.length * drawing.scale_length / drawing.scale_pixels
    assert length == pytest.approx(2 * network.weights.sum(), rel=0.03)
    assert all(outline.distance(shapely.Point(tip.x, tip.y)) < 1 for tip in drawing.tips)


@given(SEEDS, st.integers(4, 14))
def test_the_edges_enclose_a_box_for_each_two_splits_that_conflict(seed, count):
    network = neighbor_net(distances_of(seed, count))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network_drawing, "FINER", 10**6)
        drawing = draw_network(network, NAMES)
    edges = shapely.MultiLineString(lines_of(drawing.outline + drawing.mesh))
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(edges)]))
    conflicts = sum(a < c < b < d for (a, b), (c, d) in combinations(network.splits.tolist(), 2))
    assert len(faces) == conflicts


def test_a_network_of_very_many_boxes_is_drawn_as_its_outline():
    turns = np.exp(2j * np.pi * np.arange(40) / 40)
    drawing = draw_network(neighbor_net(np.abs(turns[:, None] - turns).astype(np.float32)), NAMES)
    assert (drawing.outline_only, drawing.mesh) == (True, "")


@pytest.mark.parametrize("count", [1, 2, 24, 25])
def test_identical_lists_share_a_tip_and_keep_their_names_apart(count):
    drawing = draw_network(neighbor_net(np.zeros((count, count), np.float32)), NAMES)
    assert {(tip.x, tip.y) for tip in drawing.tips} == {(0, 0)}
    assert len({tip.label for tip in drawing.tips}) == count


def check_cells(places):
    drawn = dialect_map(np.array(places, float), range(len(places)), NAMES)
    dots = shapely.points([(place.x, place.y) for place in drawn.places])
    assert shapely.box(0, 0, drawn.window.width, drawn.window.height).contains(dots).all()
    for own, place in enumerate(drawn.places):
        rings = [shapely.Polygon(ring / 2) for ring in lines_of(place.cell) if len(ring) > 3]
        assert np.flatnonzero(sum(ring.contains(dots) for ring in rings) % 2).tolist() == [own]


@pytest.mark.parametrize("case", PLACES)
def test_each_cell_holds_its_own_place_and_no_other(case):
    check_cells(PLACES[case])


@given(SEEDS, st.integers(1, MAX_LISTS), st.sampled_from([0.02, 1, 40]))
def test_cells_of_random_places_some_of_them_shared(seed, count, degrees):
    rng = np.random.default_rng(seed)
    check_cells((rng.random((count, 2)) * degrees + (5, 100))[rng.integers(count, size=count)])


@pytest.mark.parametrize("places", [[(25.4, 107.5), (26.1, 108.4)], [(-16.5, 179.5), (-16.8, -179.9)]])
def test_the_map_is_fitted_to_the_places_and_its_scale_bar_is_true(places):
    drawn = dialect_map(np.array(places), [0, 1], NAMES)
    first, second = drawn.places
    pixels = np.hypot(first.x - second.x, first.y - second.y)
    km = pixels * drawn.graticule.bar_km / drawn.graticule.bar_pixels
    assert pixels > drawn.window.width / 2
    assert km == pytest.approx(kilometres(np.array(places), 0, 1), rel=0.02)


def test_lists_without_a_place_or_a_distance():
    places = np.array([(1, 1), (np.nan, np.nan), (2, 2), (3, 1), (1, 3)])
    distances = np.array(
        [[0, 9, np.nan, 0.25], [9, 0, 9, 9], [np.nan, 9, 0, 0.5], [0.25, 9, 0.5, 0]], np.float32
    )
    drawn = dialect_map(places, [4, 1, 0, 2], NAMES, distances)
    assert [(each.list, each.distances, bool(each.colour)) for each in drawn.places] == [
        (4, "0,,250", False),
        (0, ",0,500", True),
        (2, "250,500,0", True),
    ]
    assert drawn.unplaced == 1
    assert dialect_map(places, [1], NAMES) is None
    assert dialect_map(np.ones((MAX_LISTS + 1, 2)), range(MAX_LISTS + 1), NAMES) is None


@given(SEEDS, st.integers(5, 30))
def test_colours_follow_the_distances_whatever_the_order_of_the_rows(seed, count):
    distances, shuffle = distances_of(seed, count, 3), np.random.default_rng(seed).permutation(count)
    colours = speech_colours(distances)
    assert colours.correlation == pytest.approx(1, abs=1e-4)
    shuffled = speech_colours(distances[np.ix_(shuffle, shuffle)])
    assert list(shuffled.of_row.values()) == [colours.of_row[row] for row in shuffle]


def test_two_dialects_are_yellow_and_blue():
    dialect = np.array([0, 0, 1, 1, 1])
    colours = speech_colours((dialect[:, None] != dialect).astype(np.float32)).of_row
    (red, _, blue), (other_red, _, other_blue) = (bytes.fromhex(colours[row][1:]) for row in (0, 2))
    assert colours[0] == colours[1] != colours[2] == colours[3] == colours[4]
    assert red > blue
    assert other_red < other_blue


PAGE = """{% import "parts/network.html" as networks %}{% import "parts/dialect_map.html" as dialects %}
<!doctype html><html lang="en"><meta charset="utf-8"><title>Figures</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="assets/css/theme.css"><link rel="stylesheet" href="assets/css/figures.css">
{{ networks.styles("") }}<main class="wrap"><h1>Figures</h1>
{% for each in drawings %}{{ networks.drawing("", each, colour_of) }}<p>{{ networks.caption(each) }}
{% endfor %}
{% for each in maps %}{{ dialects.drawing(each, colour_of, "Map", "speech", "map" ~ loop.index) }}
<p>{{ dialects.caption(each) }} {{ dialects.speech_caption(each) }}{% endfor %}</main>"""
# For each figure, its viewBox and the corners of its names, less the empty room above and below the letters.
CORNERS = """() => [...document.querySelectorAll("svg")].map((svg) => {
  const names = [...svg.querySelectorAll("a text, .place-names text")].map((text) => {
    const { x, y, width, height } = text.getBBox();
    const matrix = svg.getCTM().inverse().multiply(text.getCTM());
    const [top, bottom] = [y + 0.15 * height, y + 0.9 * height];
    return [[x, top], [x + width, top], [x + width, bottom], [x, bottom]]
      .map((corner) => new DOMPoint(...corner).matrixTransform(matrix)).map((point) => [point.x, point.y]);
  });
  const { x, y, width, height } = svg.viewBox.baseVal;
  return [[x, y, x + width, y + height], names];
})"""


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    site = tmp_path_factory.mktemp("figures") / "site"
    shutil.copytree(REPOSITORY / "site/assets/css", site / "assets/css")
    matrix, names = asjp_portal.load(STARTER).matrix().to_numpy(), HOSTILE + NAMES
    loader = jinja2.FileSystemLoader(REPOSITORY / "templates")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    templates.filters.update(number=str, counted=str)
    templates.globals.update(names=names, urls=SimpleNamespace(languages=["#"] * len(names)))
    page = templates.from_string(PAGE).render(
        drawings=[
            draw_network(neighbor_net(matrix[:size, :size]), names) for size in (1, 3, 16, 24, 25, 100)
        ],
        maps=[
            dialect_map(np.array(places, float), range(len(places)), names, matrix)
            for places in PLACES.values()
        ],
        colour_of=dict.fromkeys(range(len(names)), 0),
    )
    (site / "index.html").write_text(page, "utf-8")
    return site


@pytest.mark.parametrize("width", [375, 1280])
def test_names_are_whole_and_clear_of_each_other_in_a_browser(visit, figures, width):
    page = visit(figures, viewport={"width": width, "height": 800})
    for view, corners in page.evaluate(CORNERS):
        names = shapely.polygons(corners)
        assert shapely.box(*view).contains(names).all()
        assert shapely.intersects(names[:, None], names).sum() == len(names)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate("scrollY") == 0


def test_names_stay_text_and_the_figures_are_accessible(visit, figures):
    page = visit(figures, viewport={"width": 375, "height": 800})
    assert set(HOSTILE) <= set(page.locator(".place-names text").all_text_contents())
    assert set(HOSTILE) <= set(page.locator(".network a text").all_text_contents())
    assert Axe().run(page).response["violations"] == []


def test_an_attribute_switches_the_cells_from_speech_to_their_classes(visit, figures):
    wrapper = visit(figures).locator("[data-colouring]").first
    fill = "(wrapper) => getComputedStyle(wrapper.querySelector('.cells path')).fill"
    assert wrapper.evaluate(fill) == "rgb(174, 174, 174)"
    wrapper.evaluate("(wrapper) => { wrapper.dataset.colouring = 'groups'; }")
    assert wrapper.evaluate(fill) == "rgb(63, 144, 218)"
