import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Text } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import type { Place, Problem } from "coldroll";
import type { Ref } from "preact";
import { useEffect, useImperativeHandle, useLayoutEffect, useRef } from "preact/hooks";
import { BASICS } from "./basics.ts";
import { type Language, loadLanguage, type Name } from "./languages.ts";
import "./editor.css";

export interface Typist {
  /** Types at the cursor, which starts at the end. The text may depend on the line up to there. */
  type(text: (before: string) => string): void;
}

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
  language: Language;
  /** Each that has a place is underlined. */
  problems?: Problem[];
  /** Names to complete, besides the language's own. */
  names?: Name[];
  hint?: string;
  typist?: Ref<Typist>;
}

/** Marks a change that came from outside the editor, and so is not reported back. */
const fromOutside = Annotation.define<boolean>();
const [completion, language, labels] = [new Compartment(), new Compartment(), new Compartment()];

const completeOnFocus = EditorView.domEventObservers({
  focus: (_, view) => {
    import("./completion.ts").then(
      (loaded) => view.dispatch({ effects: completion.reconfigure(loaded.default) }),
      // With no network, nothing is completed.
      () => {},
    );
  },
});

/** A code editor. Give it a new `key` for another document, so that undo does not cross between them. */
export function Editor(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      const isTyped = docChanged && !transactions.some((change) => change.annotation(fromOutside));
      if (isTyped) latest.current.onChange(state.doc.toString());
    });
    const state = EditorState.create({
      doc: props.value,
      extensions: [BASICS, completion.of(completeOnFocus), language.of([]), labels.of([]), report],
    });
    view.current = new EditorView({ state, parent: parent.current ?? undefined });
    view.current.dispatch({ selection: { anchor: state.doc.length } });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === props.value) return;
    const changes = { from: 0, to: doc.length, insert: props.value };
    view.current?.dispatch({ changes, annotations: fromOutside.of(true) });
  }, [props.value]);

  useLayoutEffect(() => {
    const attributes = EditorView.contentAttributes.of({ "aria-label": props.label, tabindex: "0" });
    view.current?.dispatch({ effects: labels.reconfigure([attributes, props.hint ? placeholder(props.hint) : []]) });
  }, [props.label, props.hint]);

  useEffect(() => {
    loadLanguage(props.language, () => latest.current.names ?? []).then(
      (loaded) =>
        latest.current.language === props.language && view.current?.dispatch({ effects: language.reconfigure(loaded) }),
      // With no network, the text is edited without its colours.
      () => {},
    );
  }, [props.language]);

  useEffect(() => {
    const state = view.current?.state;
    const marks = state && (props.problems ?? []).flatMap((problem) => underline(problem, state.doc));
    if (state && marks) view.current?.dispatch(setDiagnostics(state, marks));
  }, [props.problems]);

  const type: Typist["type"] = (text) => {
    if (!view.current) return;
    const { state } = view.current;
    const { from } = state.selection.main;
    const before = state.sliceDoc(state.doc.lineAt(from).from, from);
    view.current.dispatch(state.replaceSelection(text(before)), { scrollIntoView: true });
  };
  useImperativeHandle(props.typist ?? null, () => ({ type }), []);

  return <div class={`editor ${props.language}`} ref={parent} />;
}

function underline({ place, message }: Problem, doc: Text): Diagnostic[] {
  const start = place ? startOf(place, doc) : undefined;
  if (!place || start === undefined) return [];
  const end = doc.lineAt(start).to;
  const from = Math.min(start + place.before.length, end);
  const to = Math.min(from + place.meant.length, end);
  // What is missing at the end of a line is marked on the character before it.
  return [{ from: from === to ? Math.max(start, from - 1) : from, to, severity: "error", message }];
}

/** A file's place has a line number. That of dice has only the dice, which end some line. */
function startOf({ file, line, before, meant, after }: Place, doc: Text): number | undefined {
  if (file) return line >= 1 && line <= doc.lines ? doc.line(line).from : undefined;
  const dice = before + meant + after;
  const lines = doc.toJSON().map((text) => text.trimEnd());
  const index = lines.findIndex((text) => text.endsWith(dice) && /(^|:)\s*$/.test(text.slice(0, -dice.length)));
  return index < 0 ? undefined : doc.line(index + 1).from + (lines[index]?.length ?? 0) - dice.length;
}
