import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { go, route } from "../route.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { useTask } from "../ui/task.ts";
import { Toast } from "../ui/toast.tsx";
import { inLang, words } from "../words.ts";
import { Banners } from "./banners.tsx";
import { Boundary } from "./boundary.tsx";
import { Header } from "./header.tsx";
import { fetchTheRest } from "./later.ts";
import { SCREENS, type Screen } from "./screens.ts";
import "./shell.css";

const t = words({
  notLoaded: [
    "This screen could not be loaded. Check the connection.",
    "Не удалось загрузить этот экран. Проверьте соединение.",
  ],
  reload: ["Reload", "Перезагрузить"],
});

export function App() {
  const { screen: wanted, path } = route.value;
  const screen = SCREENS.find(({ name }) => name === wanted) ?? SCREENS[0];
  const title = inLang(screen.title);
  useLayoutEffect(() => {
    if (wanted !== screen.name) go(["#", screen.name, ...path].join("/"), { replace: true });
  }, [wanted]);
  useEffect(() => {
    document.title = `${title} · Coldroll`;
    // The Odds screen says for itself when it has its first answer.
    if (screen.name !== "odds") fetchTheRest();
  }, [title]);
  return (
    <>
      {screen.icon && <Header current={screen.name} />}
      {screen.icon && <Banners />}
      <main>
        <Boundary key={screen.name}>
          <Loaded screen={screen} />
        </Boundary>
      </main>
      <Toast />
    </>
  );
}

function Loaded({ screen }: { screen: Screen }) {
  const { value, failure } = useTask<{ default: ComponentType }>(screen.load, []);
  useEffect(() => scrollTo(0, 0), []);
  if (value) return <value.default />;
  if (!failure) return <div class="loading" />;
  return (
    <div class="screen">
      <Notice tone="bad">
        <p>{t.notLoaded}</p>
        <div>
          <Button onClick={() => location.reload()}>{t.reload}</Button>
        </div>
      </Notice>
    </div>
  );
}
