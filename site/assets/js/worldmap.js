// A world map of lists that pans and zooms.
import { listLink } from "./catalogue.js";
import { placeLabels } from "./maplabels.js";
import { counted, element, fill, legend, svg, table } from "./page.js";
import { closePopup, hideTip, showMenu, showTip } from "./popup.js";
import { offerSaving } from "./save.js";
import { eachFrame, viewport, whenSettled } from "./viewport.js";

const REACH = 8;
const MAX_SCALE = 160;
// Pixels for each unit of the coarse land, beyond which the detailed land is worth its weight.
const DETAIL_FROM = 3;

/**
 * `describe` gives a list's line in the tip, and `entry` its line in the menu that a click opens.
 * `moved` hears of the visitor's panning and zooming, and `boxed` of lists caught in a dragged box.
 */
export async function worldMap({ label, describe = (list) => list.name, entry = listLink, moved = () => {}, boxed }) {
  const { window: world, ...coarse } = await table("data/land.json");
  const land = svg("path", { class: "land" });
  const [dots, labels] = [svg("g", { class: "layers" }), svg("g", { class: "labels" })];
  const box = svg("rect", { class: "box" });
  const drawing = svg("svg", { class: "map", role: "img", "aria-label": label }, land, dots, labels, box);
  const [key, hint] = [element("div"), element("figcaption")];
  const point = ({ place: [north, east] }) => [
    ((east - world.west + 720) % 360) * world.x_scale,
    (world.north - north) * world.y_scale,
  ];
  // The middle of the view, and its width, in the units of the coarse land.
  let [x, y, width] = [world.width / 2, world.height / 2, world.width];
  let [layers, named, shown, detailed] = [[], [], null, null];
  const scale = () => (drawing.clientWidth || world.width) / width;
  const toWorld = (left, top) => [
    x + (left - drawing.clientWidth / 2) / scale(),
    y + (top - drawing.clientHeight / 2) / scale(),
  ];

  const draw = eachFrame(() => {
    const height = drawing.clientHeight / scale();
    x = Math.max(width / 2, Math.min(world.width - width / 2, x));
    y = height >= world.height ? world.height / 2 : Math.max(height / 2, Math.min(world.height - height / 2, y));
    drawing.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    drawing.classList.toggle("zoomed", width < world.width);
    if (scale() > DETAIL_FROM && detailed === null) {
      detailed = false;
      table("data/land-detailed.json").then((loaded) => {
        detailed = loaded;
        draw();
      });
    }
    const wanted = (scale() > DETAIL_FROM && detailed) || coarse;
    if (wanted !== shown) {
      shown = wanted;
      land.setAttribute("d", shown.path);
      land.setAttribute("transform", `scale(${wanted.scale})`);
    }
    const crowd = layers.reduce((sum, { lists }) => sum + lists.length, 0);
    const size = crowd > 1500 ? Math.min(9, 3.9 * scale() ** 0.4) : 8;
    for (const path of dots.children) path.setAttribute("stroke-width", size + Number(path.dataset.extra));
    drawLabels();
  });

  function drawLabels() {
    const fontSize = drawing.clientWidth < 500 ? 10 : 12;
    const [west, north] = toWorld(0, 0);
    const inPixels = (list) => {
      const [atX, atY] = point(list);
      return { text: list.name, x: (atX - west) * scale(), y: (atY - north) * scale() };
    };
    const wanted = [...new Set(named)].filter(({ place }) => place).map(inPixels);
    const placed = placeLabels(wanted, drawing.clientWidth, drawing.clientHeight, fontSize);
    const leader = (label) => {
      const end = label.middle + (Math.sign(label.y - label.middle) * fontSize) / 2;
      return `M${label.x} ${label.y}L${Math.max(label.left, Math.min(label.x, label.right))} ${end}`;
    };
    const leaders = placed.filter(({ far }) => far).map(leader);
    labels.setAttribute("transform", `translate(${west} ${north}) scale(${1 / scale()})`);
    labels.setAttribute("font-size", fontSize);
    fill(
      labels,
      svg("path", { d: leaders.join("") }),
      placed.map(({ text, left, middle }) => svg("text", { x: left, y: middle + fontSize / 3 }, text)),
    );
  }

  const all = () => layers.flatMap(({ lists }) => lists);
  function near(left, top) {
    const [atX, atY] = toWorld(left, top);
    const reach = REACH / scale();
    const away = (list) => Math.hypot(point(list)[0] - atX, point(list)[1] - atY);
    return [...new Set(all().filter((list) => away(list) <= reach))].sort((a, b) => away(a) - away(b));
  }

  const announce = whenSettled(() =>
    moved(width < world.width ? [x, y, width].map((value) => value.toFixed(2)).join("_") : ""),
  );
  const changed = () => {
    closePopup();
    draw();
    announce();
  };
  const view = {
    pan(dx, dy) {
      [x, y] = [x - dx / scale(), y - dy / scale()];
      changed();
    },
    zoom(factor, left, top) {
      const [atX, atY] = toWorld(left, top);
      const next = Math.max(drawing.clientWidth / MAX_SCALE, Math.min(world.width, width / factor));
      [x, y, width] = [atX + ((x - atX) * next) / width, atY + ((y - atY) * next) / width, next];
      changed();
    },
    reset() {
      width = world.width;
      changed();
    },
    hover: (event, left, top) => showTip(figure, event, near(left, top).map(describe)),
    click: (event, left, top) => showMenu(figure, event, near(left, top).map(entry)),
    box(corners, finished) {
      const [[x1, y1], [x2, y2]] = corners.map((corner) => toWorld(...corner));
      const [left, top, across, down] = [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x1 - x2), Math.abs(y1 - y2)];
      for (const [name, value] of Object.entries({ x: left, y: top, width: across, height: down })) {
        box.setAttribute(name, finished ? 0 : value);
      }
      const inside = ([atX, atY]) => atX >= left && atX <= left + across && atY >= top && atY <= top + down;
      if (finished) boxed(all().filter((list) => inside(point(list))));
    },
  };
  const figure = element("figure", {}, viewport(drawing, view), key, hint);
  drawing.addEventListener("pointerleave", hideTip);
  new ResizeObserver(draw).observe(drawing);
  offerSaving(figure, "map");

  return {
    figure,

    /** Layers are { className, lists, label, extra }, the first on top; `extra` widens the dots. */
    show(newLayers, namedLists = []) {
      const unplaced = new Set(newLayers.flatMap(({ lists }) => lists).filter(({ place }) => !place)).size;
      layers = newLayers.map((layer) => ({ ...layer, lists: layer.lists.filter(({ place }) => place) }));
      named = namedLists;
      fill(
        dots,
        layers.toReversed().flatMap(({ className, lists, extra = 0 }) => {
          const d = [
            ...new Set(
              lists.map(
                (list) =>
                  `M${point(list)
                    .map((value) => value.toFixed(2))
                    .join(" ")}h0`,
              ),
            ),
          ].join("");
          const halo = extra > 0 && svg("path", { class: "halo", d, "data-extra": extra + 3 });
          return [halo, svg("path", { class: className, d, "data-extra": extra })];
        }),
      );
      fill(
        key,
        legend(
          newLayers.filter((layer) => layer.label && layer.lists.length).map((layer) => [layer.className, layer.label]),
        ),
      );
      const missing = unplaced ? ` Not shown: ${counted(unplaced, "list")} without coordinates.` : "";
      hint.textContent = `Click a dot to see every list at that place. Drag to move; double-click or pinch to zoom.${missing}`;
      draw();
    },

    fit(lists) {
      const points = lists.filter(({ place }) => place).map(point);
      if (!points.length) return;
      const [[left, right], [top, bottom]] = [0, 1]
        .map((axis) => points.map((at) => at[axis]))
        .map((values) => [Math.min(...values), Math.max(...values)]);
      const aspect = drawing.clientWidth / drawing.clientHeight || 2;
      [x, y] = [(left + right) / 2, (top + bottom) / 2];
      width = Math.min(world.width, Math.max(40, 1.45 * Math.max(right - left, (bottom - top) * aspect)));
      draw();
    },

    /** Returns to a view that `moved` gave, or to the whole world. */
    restore(text) {
      const values = text?.split("_").map(Number) ?? [];
      const valid = values.length === 3 && values.every((value) => value > 0 && value <= world.width);
      [x, y, width] = valid ? values : [world.width / 2, world.height / 2, world.width];
      draw();
    },

    setBoxing(on) {
      view.boxing = on;
      drawing.classList.toggle("boxing", on);
    },
  };
}

/** The eight largest groups in colour, and the other lists in grey. */
export function colouredLayers(groups, lists, otherLabel) {
  const largest = groups.toSorted((a, b) => b.members.length - a.members.length).slice(0, 8);
  const layers = largest.map((group, number) => ({ className: `c${number}`, lists: group.members, label: group.name }));
  const coloured = new Set(largest.flatMap(({ members }) => members));
  return [...layers, { className: "c8", lists: lists.filter((list) => !coloured.has(list)), label: otherLabel }];
}
