import { SunMoon } from "lucide-preact";
import { Button, IconButton } from "../ui/button.tsx";
import { inLang, lang, words } from "../words.ts";
import { SCREENS } from "./screens.ts";
import { switchTheme } from "./theme.ts";

const t = words({
  screens: ["Screens", "Разделы"],
  theme: ["Light or dark", "Светлая или тёмная тема"],
  otherLanguage: ["RU: по-русски", "EN: in English"],
});

export function Header({ current }: { current: string }) {
  const other = lang.value === "en" ? "ru" : "en";
  const switchLanguage = () => {
    lang.value = other;
  };
  return (
    <header class="top-bar">
      <a class="brand" href="#/odds">
        <img src="icon.svg" alt="" width="28" height="28" />
        Coldroll
      </a>
      <nav aria-label={t.screens}>
        {SCREENS.map(
          ({ name, title, icon: Icon }) =>
            Icon && (
              <a key={name} href={`#/${name}`} aria-current={name === current ? "page" : undefined}>
                <Icon />
                {inLang(title)}
              </a>
            ),
        )}
      </nav>
      <Button class="quiet" lang={other} aria-label={t.otherLanguage} onClick={switchLanguage}>
        {other.toUpperCase()}
      </Button>
      <IconButton icon={SunMoon} label={t.theme} onClick={switchTheme} />
    </header>
  );
}
