import { trouble } from "../storage/trouble.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { words } from "../words.ts";
import { update } from "./later.ts";

const t = words({
  full: [
    "This browser's storage is full, so your latest work is not saved. Download it, or delete something.",
    "Хранилище браузера заполнено, последние изменения не сохранены. Скачайте их или удалите лишнее.",
  ],
  off: [
    "This browser's storage is off, so your work will go when the tab closes. Download it, or keep its link.",
    "Хранилище браузера отключено: с закрытием вкладки всё пропадёт. Скачайте работу или сохраните ссылку.",
  ],
  newVersion: ["A new version of Coldroll is ready.", "Готова новая версия Coldroll."],
  update: ["Update", "Обновить"],
});

/** What concerns every screen. */
export function Banners() {
  return (
    <div class="banners">
      {trouble.value && <Notice tone="warn">{t[trouble.value]}</Notice>}
      {update.value && (
        <Notice>
          <div class="row">
            {t.newVersion}
            <Button class="small" onClick={update.value}>
              {t.update}
            </Button>
          </div>
        </Notice>
      )}
    </div>
  );
}
