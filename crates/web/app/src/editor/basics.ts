// What the editor does in every language.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export const BASICS = [
  history(),
  bracketMatching(),
  indentOnInput(),
  indentUnit.of("    "),
  autocompletion({ icons: false }),
  syntaxHighlighting(classHighlighter),
  EditorView.lineWrapping,
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
];
