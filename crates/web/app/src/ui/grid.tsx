import type { Cell, Grid } from "coldroll";
import { useState } from "preact/hooks";
import { words } from "../words.ts";
import { Button } from "./button.tsx";
import "./grid.css";

const t = words({
  more: [(left: number) => `Show more (${left} left)`, (left: number) => `Показать ещё (осталось ${left})`],
});

/** The cells that are drawn at a time, so that a huge table cannot stall the page. */
const CELLS = 2000;

/** Whether a cell should stay on one line. */
const isShort = (text = "", most = 18) => text.length <= most;

const kindOf = (cell: Cell | undefined) => (typeof cell === "object" ? Object.keys(cell)[0] : "empty");

/** A table of the workbench's. */
export function GridTable({ grid: { header, rows, shown } }: { grid: Grid }) {
  const [batches, setBatches] = useState(1);
  const count = batches * Math.ceil(CELLS / header.length);
  const kinds = header.map((_, column) => rows.map((row) => kindOf(row[column])).find((kind) => kind !== "empty"));
  const columns = [...header.keys()].filter((column) => header[column] || kinds[column]);
  const bars = columns.filter((column) => kinds[column] === "bar");

  const content = (cell: Cell | undefined, row: number, column: number) => {
    if (typeof cell !== "object" || !("bar" in cell)) return shown[row]?.[column];
    // The workbench shares one full width between the columns of bars, and here each has its own.
    return (
      <i
        style={{
          width: `${Math.min(1, cell.bar * bars.length) * 100}%`,
          background: `var(--series-${bars.indexOf(column) + 1})`,
        }}
      />
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="grid-table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => {
              const Heading = header[column] ? "th" : "td";
              return (
                <Heading
                  key={column}
                  style={bars.includes(column) ? { width: `${100 / bars.length}%` } : undefined}
                  class={`${kinds[column]} ${isShort(header[column], 10) ? "short" : ""}`}
                >
                  {header[column]}
                </Heading>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, count).map((cells, row) => (
            <tr key={row}>
              {columns.map((column) => (
                <td key={column} class={`${kinds[column]} ${isShort(shown[row]?.[column]) ? "short" : ""}`}>
                  {content(cells[column], row, column)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > count && (
        <Button class="quiet small" onClick={() => setBatches(batches + 1)}>
          {t.more(rows.length - count)}
        </Button>
      )}
    </div>
  );
}
