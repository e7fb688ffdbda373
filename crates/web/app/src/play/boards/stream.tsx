import type { StreamAction } from "coldroll/schemas/stream-action";
import type { Secrets, StreamView, TargetView } from "coldroll/schemas/stream-view";
import { words } from "../../words.ts";
import { Choices } from "../choices.tsx";
import { inWords } from "../table.ts";
import { Clock } from "./clock.tsx";
import { CardName, Panel, Tag } from "./parts.tsx";

const t = words({
  streaming: ["streaming", "поток открыт"],
  infected: ["infected", "заражена"],
  clean: ["not infected", "не заражена"],
  hardline: ["hardline", "кабель"],
  vital: ["vital", "жизненно важна"],
  hidden: ["hidden", "скрыта"],
  current: ["current", "текущая"],
  prepared: ["Prepared software", "Готовые программы"],
  hackerInfected: ["ICE has infected the hacker's cyberware.", "Лёд заразил импланты хакера."],
  secrets: ["Behind the screen", "За ширмой"],
  ice: ["ICE", "Лёд"],
  backup: ["has a backup", "есть резерв"],
  noBackup: ["a reboot can kill", "перезагрузка может убить"],
  log: ["log", "лог"],
  feed: ["feed", "канал"],
  software: ["soft", "софт"],
});

export function placeInStream(action: StreamAction, { targets }: StreamView): string | undefined {
  const id = "target" in action ? action.target : undefined;
  return targets.some((target) => target.id === id) ? `target ${id}` : undefined;
}

export function StreamBoard({ view: { targets, current, prepared, hacker_infected } }: { view: StreamView }) {
  const ordered = targets.toSorted((a, b) => Number(!!b.stream) - Number(!!a.stream));
  return (
    <>
      {hacker_infected && <p class="alarm">{t.hackerInfected}</p>}
      {ordered.map((target) => (
        <Target key={target.id} target={target} isCurrent={target === targets[current]} />
      ))}
      {prepared.length > 0 && (
        <Panel title={t.prepared}>
          {prepared.map((software) => (
            <code key={software}>{software}</code>
          ))}
        </Panel>
      )}
    </>
  );
}

function Target({ target, isCurrent }: { target: TargetView; isCurrent: boolean }) {
  const { id, name, description, stream, infected, hardline, vital, secrets } = target;
  return (
    <Panel title={inWords(name)} aside={<code class="muted">{id}</code>} class={stream ? "grid-paper lit" : ""}>
      <div class="row">
        {stream && <Tag tone="neon">{t.streaming}</Tag>}
        {!stream && <Tag tone={infected ? "good" : "plain"}>{infected ? t.infected : t.clean}</Tag>}
        {isCurrent && <Tag tone="accent">{t.current}</Tag>}
        {hardline && <Tag>{t.hardline}</Tag>}
        {secrets?.hidden && <Tag tone="neon">{t.hidden}</Tag>}
        {vital && <Tag tone="warn">{t.vital}</Tag>}
      </div>
      {stream ? <Clock stream={stream} /> : <p class="muted small">{inWords(description)}</p>}
      {secrets && <Behind secrets={secrets} isVital={vital} />}
      <Choices at={`target ${id}`} />
    </Panel>
  );
}

function Behind({ secrets: { grade, backup, log, feeds, software }, isVital }: { secrets: Secrets; isVital: boolean }) {
  const lines = [
    ...log.map(({ text }) => [t.log, inWords(text)]),
    ...feeds.map((feed) => [t.feed, inWords(feed)]),
    ...software.map((installed) => [t.software, installed.software]),
  ];
  return (
    <details class="behind">
      <summary>{t.secrets}</summary>
      <dl class="details small">
        <div>
          <dt>{t.ice}</dt>
          <dd>
            <CardName id={grade} />{" "}
            {isVital && <Tag tone={backup ? "good" : "bad"}>{backup ? t.backup : t.noBackup}</Tag>}
          </dd>
        </div>
        {lines.map(([kind, text], index) => (
          <div key={index}>
            <dt>{kind}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
