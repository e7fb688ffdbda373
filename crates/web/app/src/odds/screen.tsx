import { useEffect } from "preact/hooks";
import { route } from "../route.ts";
import { fetchTheRest } from "../shell/later.ts";
import { Notice } from "../ui/notice.tsx";
import { words } from "../words.ts";
import { useAnswer } from "./answer.ts";
import { badLink, follow, opened, program } from "./desk.ts";
import { Results } from "./results.tsx";
import { Roller } from "./roller.tsx";
import { Settings } from "./settings.tsx";
import { Source } from "./source.tsx";
import "./odds.css";

const t = words({
  title: ["Odds", "Шансы"],
  damaged: [
    "That link is damaged or cut short, so it was not opened. Ask for it again.",
    "Ссылка повреждена или обрезана, поэтому не открыта. Попросите прислать её ещё раз.",
  ],
  newer: [
    "That link is from a newer Coldroll than this one. Go online, update, and open it again.",
    "Эта ссылка создана более новой версией Coldroll. Обновите страницу и откройте её снова.",
  ],
  large: ["That link holds over 1 MiB, so it was not opened.", "В ссылке больше 1 МиБ, поэтому она не открыта."],
});

export default function OddsScreen() {
  const here = route.value;
  useEffect(() => {
    if (here.screen === "odds") follow(here);
  }, [here]);
  return (
    <div class="screen stack">
      <h1 class="unseen">{t.title}</h1>
      {badLink.value && <Notice tone="bad">{t[badLink.value]}</Notice>}
      {opened.value && <Desk key={opened.value.key} />}
    </div>
  );
}

function Desk() {
  const [outline, task] = useAnswer(program.value);
  const isLoaded = !task.isRunning || task.progress !== undefined;
  useEffect(() => {
    if (isLoaded) fetchTheRest();
  }, [isLoaded]);
  const view = { program: program.value, outline };
  return (
    <div class={`desk ${outline.kind}`}>
      <div class="stack">
        <Source {...view} task={task} />
        <Settings {...view} />
        <Roller {...view} />
      </div>
      <Results {...view} task={task} />
    </div>
  );
}
