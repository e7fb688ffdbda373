// The list of completions. It is loaded when an editor first gets the focus.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { keymap } from "@codemirror/view";

export default [autocompletion({ icons: false }), keymap.of([{ key: "Tab", run: acceptCompletion }])];
