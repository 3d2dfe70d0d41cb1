// plotly, loaded on first use.
import { withRetry } from "./failures.js";
import { colour, element, root } from "./page.js";

let loading;

function addScript() {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: new URL("assets/plotly.min.js", root) });
    script.onload = script.onerror = () => {
      script.remove();
      if (window.Plotly) resolve(window.Plotly);
      else reject(new Error("plotly, which draws the charts"));
    };
    document.head.append(script);
  });
}

export const loadPlotly = () => (loading ??= withRetry(addScript));

export async function plotAsSvg(container) {
  const url = await (await loadPlotly()).toImage(container, { format: "svg", width: null, height: null });
  return decodeURIComponent(url.slice(url.indexOf(",") + 1));
}

/** plotly reads labels as HTML. */
export const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };

export function themedLayout() {
  const font = { family: getComputedStyle(document.body).fontFamily, color: colour("--ink"), size: 12 };
  return {
    font,
    paper_bgcolor: colour("--paper"),
    plot_bgcolor: colour("--paper"),
    hoverlabel: { bgcolor: colour("--panel"), bordercolor: colour("--line"), font: { ...font, size: 13 } },
  };
}

/** Calls `draw` now, and again when the width or the colour scheme changes. */
export function keepDrawn(container, draw) {
  let width = container.clientWidth;
  addEventListener("schemechange", draw);
  new ResizeObserver(() => {
    if (!container.clientWidth || container.clientWidth === width) return;
    width = container.clientWidth;
    requestAnimationFrame(draw);
  }).observe(container);
  return draw();
}
