// A chart's data as an SVG element, by Observable Plot.

import * as Plot from "@observablehq/plot";
import type { Chart, Point } from "coldroll";
import { short } from "./figures.ts";
import { colourOf, dashOf } from "./series.ts";

/** A part of a drawing that can be pointed at, in pixels, with the figures that are there. */
export interface Spot {
  left: number;
  top: number;
  width: number;
  height: number;
  title: string;
  figures: { series: number; point: Point }[];
}

export interface Drawing {
  svg: Element;
  spots: Spot[];
}

/** About the width of a character of a label, in pixels. */
const CHARACTER = 6.8;
/** A logarithmic scale shows at most this ratio between its ends. */
const LOG_RANGE = 1e12;
const MARGIN = { top: 28, right: 12, bottom: 40 };

const extent = (values: number[]): [number, number] => [
  values.reduce((a, b) => Math.min(a, b), Infinity),
  values.reduce((a, b) => Math.max(a, b), -Infinity),
];
const widthOf = (labels: string[]) => extent([0, ...labels.map((label) => label.length)])[1] * CHARACTER;

export function draw(chart: Chart, width: number): Drawing {
  return chart.mark === "grid" ? drawGrid(chart, width) : drawSeries(chart, width);
}

function plot(options: Plot.PlotOptions) {
  const svg = Plot.plot({ ...options, style: { fontSize: "12px", fontFamily: "inherit", overflow: "visible" } });
  // The whole chart has one label. Plot's own are on groups, which may have none.
  for (const labelled of svg.querySelectorAll("[aria-label]")) labelled.removeAttribute("aria-label");
  const scale = (name: Plot.ScaleName) => (value: number) => Number(svg.scale(name)?.apply(value));
  return { svg, x: scale("x"), y: scale("y") };
}

/** The least and greatest `x`, without the ends of a distribution that are too low to draw. */
function visibleXs({ series, log, mark, categories }: Chart): [number, number] {
  const keepsAll = log || mark === "lines" || categories.length > 0;
  const visible = series.flatMap(({ points }) => {
    const least = extent(points.map(({ y }) => y))[1] / 2000;
    return points.filter(({ y }) => keepsAll || y >= least);
  });
  return visible.length > 0 ? extent(visible.map(({ x }) => x)) : [0, 0];
}

function yScale(chart: Chart, points: Point[]): Plot.ScaleOptions & { domain: [number, number] } {
  const ys = points.flatMap(({ y, range }) => [y, ...(range ?? [])]);
  const [low, high] = extent(chart.log ? ys.filter((y) => y > 0) : [0, ...ys]);
  if (!chart.log || low > high) return { domain: high > low ? [low, high] : [0, 1], nice: 5, ticks: 5 };
  const bottom = Math.ceil(Math.log10(Math.max(low, high / LOG_RANGE))) - 1;
  const top = Math.ceil(Math.log10(high) - 1e-9);
  const ticks = Array.from({ length: top - bottom + 1 }, (_, power) => Number(`1e${top - power}`));
  return { type: "log", domain: [10 ** bottom, 10 ** top], ticks, clamp: true };
}

/** A level holds up to the next point, and the points past the ends that are shown are left out. */
function stepsOf(points: Point[], low: number, high: number): Point[] {
  return points.flatMap(({ x, y }, index) => {
    const [from, to] = [Math.max(x, low), Math.min(points[index + 1]?.x ?? x + 1, high + 1)];
    return from < to ? [from, to].map((end) => ({ x: end - 0.5, y })) : [];
  });
}

function drawSeries(chart: Chart, width: number): Drawing {
  const { series, mark, categories } = chart;
  const [low, high] = visibleXs(chart);
  const isShown = ({ x }: Point) => x >= low && x <= high;
  const shown = series.flatMap(({ points }) => points.filter(isShown));
  const xs = [...new Set(shown.map(({ x }) => x))].sort((a, b) => a - b);
  const y = yScale(chart, shown);
  const floor = y.type === "log" ? y.domain[0] : 0;
  const drawn = (point: Point) => (y.type === "log" ? Math.max(point.y, floor) : point.y);

  const marginLeft =
    14 + widthOf([...y.domain, y.domain[1] / 4].map((end) => short(chart, Number(end.toPrecision(2)))));
  const pad = mark === "lines" ? (high - low) * 0.02 || 1 : 0.5;
  const unit = (width - marginLeft - MARGIN.right) / (high - low + 2 * pad);
  const barWidth = Math.min(0.84 / series.length, 96 / unit);
  const middle = (index: number) => (point: Point) =>
    point.x + (mark === "bars" ? (index - (series.length - 1) / 2) * barWidth : 0);

  const marks = series.flatMap(({ points: all }, index): Plot.Markish[] => {
    const [points, colour, x] = [all.filter(isShown), colourOf(index), middle(index)];
    const line = { x: "x", y: drawn, stroke: colour, strokeWidth: 2, strokeDasharray: dashOf(index) };
    const ranged = points.filter(({ range }) => range);
    const ends = { y1: (point: Point) => point.range?.[0], y2: (point: Point) => point.range?.[1] };
    const ranges = ranged.length > 0 ? Plot.ruleX(ranged, { x, ...ends, stroke: "var(--text)" }) : null;
    if (mark === "lines") {
      const dots = points.length <= 40 ? Plot.dot(points, { x: "x", y: drawn, fill: colour, r: 3.5 }) : null;
      return [Plot.line(points, line), dots, ranges];
    }
    if (mark === "steps") {
      const steps = stepsOf(all, low, high);
      const fill = { x: "x", y1: floor, y2: drawn, fill: colour, fillOpacity: 0.22 / series.length };
      return [series.length <= 2 ? Plot.areaY(steps, fill) : null, Plot.line(steps, line)];
    }
    const sides = { x1: (point: Point) => x(point) - barWidth / 2, x2: (point: Point) => x(point) + barWidth / 2 };
    const inset = barWidth * unit > 6 ? 0.5 : 0;
    const bars = Plot.rect(points, {
      ...sides,
      y1: floor,
      y2: drawn,
      fill: colour,
      insetLeft: inset,
      insetRight: inset,
    });
    const labelled = points.filter((point) => point.y > floor && !point.range);
    const text = (point: Point) => short(chart, point.y);
    const hasRoom = widthOf(labelled.map(text)) * 0.85 <= barWidth * unit;
    return [bars, ranges, hasRoom ? Plot.text(labelled, { x, y: drawn, text, dy: -8, fontSize: 11 }) : null];
  });

  const nameOf = (x: number) => categories[x] ?? String(x);
  const labelWidth = widthOf([low, high].map(String)) + 10;
  const isSlanted = categories.length > 0 && widthOf(categories.flatMap((name) => name.split(" "))) > unit;
  const wholeTicks =
    high - low < 200 && labelWidth <= unit ? { interval: 1 } : { ticks: Math.min(12, width / (labelWidth + 36)) };
  const xAxis = Plot.axisX({
    ...(categories.length > 0 ? { ticks: xs.filter((x) => x % Math.ceil(24 / unit) === 0) } : wholeTicks),
    ...(isSlanted
      ? { tickRotate: -35, lineWidth: 8, textOverflow: "ellipsis" }
      : categories.length > 0 && { lineWidth: unit / 13 }),
    tickFormat: (x: number) => (Number.isInteger(x) || (mark === "lines" && high - low < 2) ? nameOf(x) : ""),
    tickSize: 0,
    tickPadding: 8,
    label: chart.x_label || null,
    labelAnchor: "center",
    labelArrow: "none",
  });
  const marginBottom = MARGIN.bottom + (isSlanted ? 44 : categories.length > 0 ? 8 : 0);
  const height = Math.round(Math.min(360, Math.max(190, width * 0.42))) + marginBottom;
  const { svg, x } = plot({
    width,
    height,
    marginLeft,
    marginBottom,
    marginTop: MARGIN.top,
    marginRight: MARGIN.right,
    x: { domain: [low - pad, high + pad] },
    y: {
      ...y,
      label: chart.y_label,
      labelArrow: "none",
      tickSize: 0,
      tickFormat: (y: number) => short(chart, y),
      grid: true,
    },
    marks: [xAxis, ...marks, Plot.ruleY([floor], { stroke: "var(--line-strong)" })],
  });

  const spotWidth = mark === "lines" ? 3 : Math.max(2, unit);
  const spots = xs.map((at) => ({
    left: x(at) - spotWidth / 2,
    top: MARGIN.top,
    width: spotWidth,
    height: height - MARGIN.top - marginBottom,
    title: `${chart.x_label} ${nameOf(at)}`.trim(),
    get figures() {
      return series.flatMap(({ points }, index) => {
        const point = points.findLast(({ x }) => x <= at);
        const holds = point?.x === at || (mark === "steps" && point !== points.at(-1));
        return point && holds ? [{ series: index, point }] : [];
      });
    },
  }));
  return { svg, spots };
}

function drawGrid(chart: Chart, width: number): Drawing {
  const { series, categories } = chart;
  const cells = series.flatMap(({ points }, row) => points.map((point) => ({ ...point, row })));
  const [low, high] = extent(cells.map(({ y }) => y));
  const shade = ({ y }: Point) => (high > low ? (y - low) / (high - low) : 0.5);
  const names = series.map(({ name }) => name);
  const marginLeft = Math.min(width / 3, widthOf(names) + 16);
  const cell = {
    width: (width - marginLeft) / categories.length,
    height: Math.max(4, Math.min(40, 480 / series.length)),
  };
  const text = ({ y }: Point) => short(chart, y);
  const hasRoom = cell.height >= 14 && widthOf(cells.map(text)) <= cell.width;
  const every = (labels: string[], step: number) => [...labels.keys()].filter((index) => index % Math.ceil(step) === 0);
  const axis = { tickSize: 0, padding: 0, round: false, labelArrow: "none" } as const;

  const { svg, x, y } = plot({
    width,
    height: cell.height * series.length + MARGIN.top + MARGIN.bottom,
    marginLeft,
    marginRight: 0,
    marginTop: MARGIN.top,
    marginBottom: MARGIN.bottom,
    x: {
      ...axis,
      type: "band",
      label: chart.x_label,
      ticks: every(categories, (widthOf(categories) + 8) / cell.width),
      tickFormat: (x: number) => categories[x],
    },
    y: { ...axis, type: "band" },
    opacity: { type: "identity" },
    marks: [
      Plot.axisY({
        ticks: every(names, 14 / cell.height),
        tickFormat: (row: number) => names[row],
        tickSize: 0,
        label: chart.series_label || null,
        labelAnchor: "top",
        lineWidth: marginLeft / 13,
        textOverflow: "ellipsis",
      }),
      Plot.cell(cells, {
        x: "x",
        y: "row",
        fill: colourOf(0),
        fillOpacity: (point) => 0.05 + 0.5 * shade(point),
        inset: 0.5,
      }),
      hasRoom ? Plot.text(cells, { x: "x", y: "row", text, fill: "var(--text)" }) : null,
    ],
  });
  const spots = cells.map((point) => ({
    ...cell,
    left: x(point.x),
    top: y(point.row),
    title: `${chart.series_label} ${names[point.row]}, ${chart.x_label} ${categories[point.x]}`.trim(),
    figures: [{ series: point.row, point }],
  }));
  return { svg, spots };
}
