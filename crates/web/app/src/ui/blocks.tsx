import type { Block } from "coldroll";
import { GridTable } from "./grid.tsx";
import { type Advise, Sentence } from "./problems.tsx";

/** A response's page, or a part of it. */
export function Blocks({ blocks, advise }: { blocks: Block[]; advise?: Advise }) {
  return (
    <>
      {blocks.map((block, index) => {
        if ("heading" in block) return <h3 key={index}>{block.heading}</h3>;
        if ("grid" in block) return <GridTable key={index} grid={block.grid} />;
        if ("verbatim" in block) return <pre key={index}>{block.verbatim}</pre>;
        if ("marked" in block) return <p key={index}>{block.marked.text}</p>;
        if ("drawn" in block) return <p key={index}>{block.drawn.text}</p>;
        if ("advice" in block) {
          const way = advise?.(block.advice);
          return way && <div key={index}>{way}</div>;
        }
        return (
          <p key={index} class="muted">
            <Sentence text={block.line} />
          </p>
        );
      })}
    </>
  );
}
