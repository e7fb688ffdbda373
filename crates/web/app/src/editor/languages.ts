// Colours and completions. They only help the typist: the workbench alone reads the text.

import type { Completion, CompletionContext } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { keymap, lineNumbers } from "@codemirror/view";

export type Language = "dice" | "rules" | "scenario" | "plain";

export type Name = Pick<Completion, "label" | "detail">;

const named = (text: string): Name[] =>
  text.split(/\s*[;\n]\s*/).flatMap((entry) => {
    const [, label, detail] = /(\w+)(.*)/.exec(entry) ?? [];
    return label ? [{ label, detail }] : [];
  });

const DICE_NAMES = named(`max(a, b); min(a, b); matches(5d10); straight(5d6); abs(x); floor(x); ceil(x); round(x)
  trunc(x); let a = d6; then; else`);

const RULES_NAMES = named(`roll(die); pool(n, die); faces(die, n); draw(cards, n); choose(a, b, thumb=); tally(name, n)
  choose_some(items, least=, most=); given(condition); say(text); end(value); maximise(name); minimise(name)
  subsets(xs, size); abs(x); all(xs); any(xs); enumerate(xs); len(xs); list(xs); max(xs); min(xs); range(n)
  reversed(xs); set(xs); sorted(xs); sum(xs); zip(xs, ys); return; while; break; continue; True; False`);

const dice = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(line) {
    if (line.sol() && line.match(/^[^:[{#]+:/)) return "labelName";
    if (line.match(/^#.*|^\[[^[\]]*\]/)) return "comment";
    if (line.match(/^@[\p{L}\w.{}]+/u)) return "atom";
    if (line.match(/^(?:let|if|then|else)\b/)) return "keyword";
    if (line.match(/^\d*[dкд](?:\d+|[%f])/i)) return "typeName";
    if (line.match(/^\d+/)) return "number";
    if (line.match(/^\p{L}+|^!+/u)) return "string";
    line.next();
    return null;
  },
});

/** Completes a word of two letters or more, or one after `@`. Inside dice such as `4d6mi2` it keeps out of the way. */
function completing(own: Name[], more: () => Name[]): Extension {
  const autocomplete = (context: CompletionContext) => {
    const word = context.matchBefore(/[@\p{L}\w]+/u);
    const isStarted = word && /^(@|\p{L}[\p{L}_])/u.test(word.text);
    const isInComment = context.matchBefore(/#.*/);
    if (!context.explicit && (!isStarted || isInComment)) return null;
    const options = [...more(), ...own].filter(({ label }) => label !== word?.text);
    return {
      from: word?.from ?? context.pos,
      options: options.filter(({ label }) => label.startsWith(word?.text ?? "")),
    };
  };
  return EditorState.languageData.of(() => [{ autocomplete }]);
}

export async function loadLanguage(language: Language, names: () => Name[]): Promise<Extension> {
  switch (language) {
    case "dice":
      return [dice, completing(DICE_NAMES, names)];
    case "rules": {
      const { pythonLanguage, localCompletionSource } = await import("@codemirror/lang-python");
      const variables = pythonLanguage.data.of({ autocomplete: localCompletionSource });
      return [pythonLanguage, variables, completing(RULES_NAMES, () => []), lineNumbers(), keymap.of([indentWithTab])];
    }
    case "scenario": {
      const { toml } = await import("@codemirror/legacy-modes/mode/toml");
      return [StreamLanguage.define(toml), completing([], names), lineNumbers()];
    }
    case "plain":
      return [];
  }
}
