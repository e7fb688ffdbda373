import { Copy, Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { asFailure } from "../bench.ts";
import { Button } from "../ui/button.tsx";
import { copy, download } from "../ui/files.ts";
import { toast } from "../ui/toast.tsx";
import { words } from "../words.ts";
import { type Answer, errands } from "./answer.ts";

const t = words({
  download: [(format: string) => `Download ${format}`, (format: string) => `Скачать ${format}`],
  markdown: ["Copy as Markdown", "Копировать как Markdown"],
});

type Format = "svg" | "png" | "csv";

/** The pixels of a PNG for each of the drawing's, so that it is sharp in print. */
const SCALE = 2;

async function pictureOf(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * SCALE, image.height * SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** The same file as the command line writes. The question is asked again for it, since few answers are saved. */
async function fileOf({ request }: Answer, format: Format): Promise<Blob> {
  const rendered = format === "csv" ? "csv" : "svg";
  const response = await errands.call({ ...request, results: false, render: [rendered] });
  const type = format === "csv" ? "text/csv" : "image/svg+xml";
  const file = new Blob([response.rendered[rendered] ?? ""], { type });
  return format === "png" ? pictureOf(file) : file;
}

export function Exports({ answer, name }: { answer: Answer | undefined; name: string }) {
  const [isBusy, setBusy] = useState(false);
  const save = async (format: Format) => {
    if (!answer) return;
    setBusy(true);
    await fileOf(answer, format).then(
      (file) => download(`${name}.${format}`, file),
      (error) => toast(asFailure(error).message),
    );
    setBusy(false);
  };
  return (
    <div class="toggles">
      {(["png", "svg", "csv"] as const).map((format) => (
        <Button
          key={format}
          class="quiet small"
          icon={Download}
          aria-label={t.download(format.toUpperCase())}
          disabled={isBusy || !answer || (format !== "csv" && !answer.response.chart)}
          onClick={() => save(format)}
        >
          {format.toUpperCase()}
        </Button>
      ))}
      <Button
        class="quiet small"
        icon={Copy}
        aria-label={t.markdown}
        disabled={!answer}
        onClick={() => copy(answer?.response.rendered.markdown ?? "")}
      >
        Markdown
      </Button>
    </div>
  );
}
