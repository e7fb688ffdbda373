// Saves, scenarios, rules files and packs, as files.

import { Failure, type File as TextFile } from "coldroll";
import { errand, go } from "../route.ts";
import { download } from "../ui/files.ts";
import { words } from "../words.ts";
import { bench, type Game, games, open } from "./games.ts";
import { drafts, newDraft } from "./setup/drafts.ts";

const t = words({
  unreadable: [
    (name: string) => `${name} is not UTF-8 text of up to 32 MiB`,
    (name: string) => `${name} — не текст в UTF-8 размером до 32 МиБ`,
  ],
  onlyPacks: [
    "A pack is not a game. Open it together with a scenario, or add it while setting one up.",
    "Набор карточек — не игра. Откройте его вместе со сценарием или добавьте при подготовке.",
  ],
});

const MOST_BYTES = 32 << 20;

export const downloadSave = ({ title, scenario, save }: Game) => download(`${title.trim() || scenario}.json`, save);

export async function readText(file: File): Promise<TextFile> {
  try {
    if (file.size > MOST_BYTES) throw new RangeError();
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()) };
  } catch {
    throw Failure.of("refused", t.unreadable(file.name));
  }
}

/** What a file is. One that cannot be read opens as a scenario, where it can be put right, unless it is JSON. */
async function kindOf({ name, text }: TextFile): Promise<string> {
  try {
    const { results } = await bench.call({ check: { subject: { file: name, text } } });
    return results[0]?.kind ?? "scenario";
  } catch (error) {
    if (/\.json$/i.test(name) && !text.includes('"scenario"')) throw error;
    return "scenario";
  }
}

/** Adds each save as a game, and each scenario or rules file as a set-up with the packs. It goes to the last. */
export async function openFiles(given: File[]): Promise<void> {
  const isWanted = errand();
  const read = await Promise.all(given.map(readText));
  const files = await Promise.all(read.map(async (file) => ({ file, kind: await kindOf(file) })));
  const packs = files.filter(({ kind }) => kind === "pack").map(({ file }) => file);
  if (packs.length > 0 && packs.length === files.length) throw Failure.of("refused", t.onlyPacks);

  let address: string | undefined;
  for (const { file, kind } of files) {
    const title = file.name.replace(/(\.(roll|toml|json|txt))+$/i, "");
    const subject = { file: file.name, text: file.text };
    if (kind === "save") address = `#/play/${games.add((await open(title, subject)).game)}`;
    else if (kind !== "pack") address = `#/play/setup/${drafts.add(newDraft(title, { ...subject, packs }))}`;
  }
  if (address && isWanted()) go(address);
}
