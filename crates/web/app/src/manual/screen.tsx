import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { go, route } from "../route.ts";
import { Notice } from "../ui/notice.tsx";
import { useTask } from "../ui/task.ts";
import { inLang, lang, words } from "../words.ts";
import { CONTENTS, loaderOf, type ManualPage } from "./pages.ts";
import "./manual.css";

const t = words({
  contents: ["Contents", "Содержание"],
  open: ["Open in the editor", "Открыть в редакторе"],
  missing: ["That page could not be found, or loaded.", "Страница не найдена или не загрузилась."],
  english: ["", "Справка пока только на английском."],
});

export default function ManualScreen() {
  const [given, anchor] = route.value.path;
  const name = given || "browser";
  const { value: page, failure, isRunning } = useTask(async () => loaderOf(name)?.(), [name]);
  const isMissing = failure || (!page && !isRunning);
  return (
    <div class="screen manual">
      <nav aria-label={t.contents}>
        {CONTENTS.map(([title, pages]) => (
          <Fragment key={title[0]}>
            <p class="eyebrow">{inLang(title)}</p>
            {Object.entries(pages).map(([other, title]) => (
              <Fragment key={other}>
                <a href={`#/manual/${other}`} aria-current={other === name ? "page" : undefined}>
                  {inLang(title)}
                </a>
                {other === name &&
                  !isRunning &&
                  page?.sections.map(({ id, title }) => (
                    <a key={id} class="section" href={`#/manual/${name}/${id}`}>
                      {title}
                    </a>
                  ))}
              </Fragment>
            ))}
          </Fragment>
        ))}
      </nav>
      <div class="stack">
        <select aria-label={t.contents} value={name} onChange={(event) => go(`#/manual/${event.currentTarget.value}`)}>
          {CONTENTS.map(([title, pages]) => (
            <optgroup key={title[0]} label={inLang(title)}>
              {Object.entries(pages).map(([other, title]) => (
                <option key={other} value={other}>
                  {inLang(title)}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        {lang.value !== "en" && <Notice>{t.english}</Notice>}
        {isMissing ? <Notice tone="bad">{t.missing}</Notice> : page && <Article page={page} anchor={anchor} />}
      </div>
    </div>
  );
}

function Article({ page, anchor }: { page: ManualPage; anchor: string | undefined }) {
  const article = useRef<HTMLElement>(null);
  const open = t.open;
  useLayoutEffect(() => {
    for (const link of article.current?.querySelectorAll(".open") ?? []) link.textContent = open;
  }, [page, open]);
  useLayoutEffect(() => {
    const heading = anchor && document.getElementById(anchor);
    if (heading) heading.scrollIntoView();
    else scrollTo(0, 0);
  }, [page, anchor]);
  // This is our own manual, rendered when the site was built.
  return <article class="card" lang="en" ref={article} dangerouslySetInnerHTML={{ __html: page.html }} />;
}
