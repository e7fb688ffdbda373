import type { Chart } from "coldroll";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { words } from "../words.ts";
import { draw, type Spot } from "./draw.ts";
import { figure } from "./figures.ts";
import { colourOf, dashOf } from "./series.ts";
import "./chart.css";

const t = words({
  keys: ["The arrow keys read its figures.", "Значения читаются клавишами со стрелками."],
});

const MOST_IN_TIP = 14;
/** The least room that a tip is given, in pixels. */
const TIP_WIDTH = 170;

const inPixels = (lengths: Record<string, number>) =>
  Object.entries(lengths)
    .map(([name, length]) => `${name}: ${length}px`)
    .join(";");

/** A chart of the workbench's. Pointing at it, touching it, or the arrow keys give its figures. */
export function ChartFigure({ chart }: { chart: Chart }) {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [index, setIndex] = useState<number | undefined>(undefined);

  useLayoutEffect(() => {
    const measure = () => setWidth(frame.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);

  const drawing = useMemo(() => (width > 0 ? draw(chart, width) : undefined), [chart, width]);
  useLayoutEffect(() => canvas.current?.replaceChildren(drawing?.svg ?? ""), [drawing]);

  const spots = drawing?.spots ?? [];
  const spot = index === undefined ? undefined : spots[index];
  const point = ({ clientX, clientY }: PointerEvent) => {
    const { left, top } = frame.current?.getBoundingClientRect() ?? new DOMRect();
    setIndex(nearest(spots, clientX - left, clientY - top));
  };
  const step = (event: KeyboardEvent) => {
    const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    setIndex(Math.max(0, Math.min(spots.length - 1, index === undefined ? 0 : index + by)));
  };

  return (
    <figure class="chart">
      {chart.series.length > 1 && chart.mark !== "grid" && <Legend chart={chart} />}
      <div class="frame" ref={frame}>
        {spot && (
          <div
            class="band"
            style={inPixels({ left: spot.left, top: spot.top, width: spot.width, height: spot.height })}
          />
        )}
        <div
          ref={canvas}
          class="canvas"
          role="img"
          aria-label={`${chart.title}. ${t.keys}`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys read its figures
          tabIndex={0}
          onPointerDown={point}
          onPointerMove={point}
          onPointerLeave={(event) => event.pointerType === "mouse" && setIndex(undefined)}
          onKeyDown={step}
          onBlur={() => setIndex(undefined)}
        />
        <div aria-live="polite">{spot && <Tip chart={chart} spot={spot} width={width} />}</div>
      </div>
      {chart.notes.length > 0 && <figcaption class="muted small">{chart.notes.join(" ")}</figcaption>}
    </figure>
  );
}

function nearest(spots: Spot[], x: number, y: number): number {
  const distances = spots.map(({ left, top, width, height }) => Math.hypot(left + width / 2 - x, top + height / 2 - y));
  return distances.reduce((best, distance, index) => (distance < (distances[best] ?? 0) ? index : best), 0);
}

function Swatch({ index }: { index: number }) {
  return <i class="swatch" style={{ borderColor: colourOf(index), borderStyle: dashOf(index) ? "dotted" : "solid" }} />;
}

function Legend({ chart }: { chart: Chart }) {
  return (
    <ul class="legend">
      {chart.series_label && <li class="muted">{chart.series_label}</li>}
      {chart.series.map(({ name }, index) => (
        <li key={index}>
          <Swatch index={index} />
          {name}
        </li>
      ))}
    </ul>
  );
}

function Tip({ chart, spot, width }: { chart: Chart; spot: Spot; width: number }) {
  const side = spot.left + spot.width / 2 < width / 2 ? "left" : "right";
  const room = side === "left" ? spot.left + spot.width : width - spot.left;
  const offset = Math.min(room + 8, width - TIP_WIDTH);
  return (
    <div class="tip" style={inPixels({ [side]: offset, top: spot.top, "max-width": width - offset })}>
      <strong>{spot.title}</strong>
      {spot.figures.slice(0, MOST_IN_TIP).map(({ series, point: { y, range } }) => (
        <div key={series}>
          {chart.mark !== "grid" && <Swatch index={series} />}
          <span class="grow">
            {chart.series.length > 1 && chart.mark !== "grid" ? chart.series[series]?.name : chart.y_label}
          </span>
          <b>{figure(chart, y)}</b>
          {range && <span class="muted">{range.map((end) => figure(chart, end)).join(" – ")}</span>}
        </div>
      ))}
    </div>
  );
}
