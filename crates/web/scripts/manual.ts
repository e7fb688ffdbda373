// Turns a page of `docs/` into a module, whose examples are links to the editor.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Marked, type Token, type Tokens } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";
import { pack } from "../app/src/link.ts";
import type { ManualPage } from "../app/src/manual/pages.ts";
import { DIALECTS, type Program, trimmed } from "../app/src/odds/program.ts";
import { programOf } from "./examples.ts";

const escaped = (text: string) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
const addressOf = async (program: Partial<Program>) => `#/odds/${await pack(trimmed(program))}`;
const html = (text: string): Tokens.HTML => ({ type: "html", block: false, pre: false, raw: text, text });

/** The screen gives this link its words, in the reader's language. */
const opener = async (program: Partial<Program> | undefined) =>
  program ? `<a class="open" href="${await addressOf(program)}"></a>` : "";

/** A block of code. A file has one link, and a shell's session has one for each command that the page can ask. */
async function codeOf({ lang = "", text }: Tokens.Code, files: Map<string, string>): Promise<string> {
  const [language, name = ""] = lang.split(" ");
  const isProgram = name.endsWith(".roll") || (language === "toml" && /^scenario = "(?!hacker)/m.test(text));
  const line = async (line: string, index: number, all: string[]) => {
    const isCommand = /^(\$ )?coldroll /.test(line);
    const isRefused = all[index + 1]?.startsWith("error:");
    const link =
      isCommand && !isRefused && !line.endsWith("\\") ? await opener(programOf(line.replace("$ ", ""), files)) : "";
    return isCommand ? `<span class="command">${link}<b>${escaped(line)}</b></span>` : `${escaped(line)}\n`;
  };
  const lines = await Promise.all(text.split("\n").map(line));
  const link = isProgram && !/^packs = /m.test(text) ? await opener({ text, title: name.replace(/\.\w+$/, "") }) : "";
  const caption = name || link ? `<figcaption>${link}${escaped(name)}</figcaption>` : "";
  return `<figure>${caption}<pre tabindex="0"><code>${lines.join("")}</code></pre></figure>`;
}

/** Links the dice in a table's column of notation. */
async function linkDice({ header, rows }: Tokens.Table, dialect: Program["dialect"]): Promise<void> {
  const column = header.findIndex(({ text }) => text === "write" || text === "notation");
  for (const row of rows) {
    const [dice, ...rest] = row[column]?.tokens ?? [];
    if (dice?.type !== "codespan" || rest.length > 0) continue;
    const link = `<a href="${await addressOf({ text: dice.text, dialect })}"><code>${escaped(dice.text)}</code></a>`;
    row[column]?.tokens.splice(0, 1, html(link));
  }
}

async function render(markdown: string, path: string): Promise<ManualPage> {
  const page = /([\w-]+)\.md$/.exec(path)?.[1];
  const marked = new Marked(gfmHeadingId(), {
    renderer: {
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const [inside, other = page, anchor] = /^(?:([\w-]+)\.md)?(?:#(.*))?$/.exec(href) ?? [];
        if (inside) return `<a href="#/manual/${other}${anchor ? `/${anchor}` : ""}">${text}</a>`;
        // The rest of the repository is not on the site.
        return /^https?:/.test(href) ? `<a href="${escaped(href)}" rel="noreferrer">${text}</a>` : text;
      },
      image({ href, text }) {
        const picture = readFileSync(join(dirname(path), href), "base64");
        const type = href.endsWith(".svg") ? "svg+xml" : "png";
        return `<img alt="${escaped(text)}" src="data:image/${type};base64,${picture}">`;
      },
    },
  });
  const tokens: Token[] = marked.lexer(markdown);
  const files = new Map<string, string>();
  let dialect: Program["dialect"] = "native";
  for (const [index, token] of tokens.entries()) {
    if (token.type === "heading" && token.depth === 2) {
      dialect = DIALECTS.find((name) => name === token.text) ?? "native";
    } else if (token.type === "table" && (page === "notation" || page === "from-anydice")) {
      await linkDice(token as Tokens.Table, dialect);
    } else if (token.type === "code") {
      files.set(token.lang?.split(" ")[1], token.text);
      tokens[index] = html(await codeOf(token as Tokens.Code, files));
    }
  }
  marked.defaults.hooks?.preprocess(markdown);
  const body = marked.parser(tokens).replaceAll("<table>", '<table tabindex="0">');
  const sections = getHeadingList().flatMap(({ level, id, raw }) => (level === 2 ? [{ id, title: raw }] : []));
  return { html: body, sections };
}

export const manual: Plugin = {
  name: "manual",
  transform: {
    filter: { id: /\.md$/ },
    handler: async (markdown, path) => ({
      code: `export default ${JSON.stringify(await render(markdown, path))}`,
      map: null,
    }),
  },
};
