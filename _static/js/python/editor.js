// An editor for Python, in the colours of the book's listings.

import * as cm from "../../runtime/codemirror.js";

const { tags } = cm;
const COLOURS = cm.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--purple)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--blue)" },
  { tag: tags.definition(tags.className), color: "var(--blue)" },
  { tag: tags.string, color: "var(--green)" },
  { tag: tags.number, color: "var(--red)" },
  { tag: tags.comment, color: "var(--muted)" },
]);
const THEME = cm.EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "0.8rem 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", background: "none", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "4ch", padding: "0 1ch 0 0" },
  // The rest of a long line hangs far in, so that it does not look like a new statement.
  ".cm-line": { padding: "0 1ch 0 10.5ch", textIndent: "-10ch" },
});

/**
 * Tab indents only at the start of a line, and only once the reader has typed or placed
 * the cursor. So it never holds a reader who is passing through. After Escape,
 * CodeMirror lets Tab leave in any case.
 */
function indentingWithTab() {
  let editing = false;
  /** @param {cm.EditorView} view */
  const indenting = ({ state }) => {
    const { from, to } = state.selection.main;
    const line = state.doc.lineAt(from);
    return editing && (to > line.to || !state.sliceDoc(line.from, from).trim());
  };
  return [
    cm.EditorView.updateListener.of((update) => {
      const acted = update.docChanged || update.selectionSet;
      editing = update.view.hasFocus && (editing || acted);
    }),
    cm.keymap.of([
      {
        key: "Tab",
        run: (view) => indenting(view) && cm.indentMore(view),
        shift: (view) => indenting(view) && cm.indentLess(view),
      },
    ]),
  ];
}

/**
 * @typedef {object} Options
 * @property {string} code
 * @property {string} label What a screen reader calls the editor.
 * @property {(code: string) => void} [onChange]
 * @property {() => void} [onRun] Called on Ctrl+Enter, Cmd+Enter and Shift+Enter.
 */

/**
 * Adds an editor at the end of an element.
 * @param {Element} parent
 * @param {Options} options
 */
export function createEditor(parent, { code, label, onChange, onRun }) {
  const run = () => {
    onRun?.();
    return true;
  };
  const view = new cm.EditorView({
    parent,
    doc: code,
    extensions: [
      cm.keymap.of(["Mod-Enter", "Shift-Enter"].map((key) => ({ key, run }))),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
      indentingWithTab(),
      cm.history(),
      cm.lineNumbers(),
      cm.bracketMatching(),
      cm.indentOnInput(),
      cm.indentUnit.of("    "),
      cm.pythonLanguage,
      cm.syntaxHighlighting(COLOURS),
      THEME,
      cm.EditorView.lineWrapping,
      cm.EditorView.editorAttributes.of({ class: "ll-editor" }),
      cm.EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      cm.EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange?.(update.state.doc.toString());
      }),
    ],
  });
  return {
    get code() {
      return view.state.doc.toString();
    },
    set code(insert) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: cm.isolateHistory.of("full"),
      });
    },
    /**
     * @param {number} [anchor] Where the selection starts; by default, as before.
     * @param {number} [head] Where it ends.
     */
    focus(anchor, head) {
      if (anchor !== undefined) view.dispatch({ selection: { anchor, head } });
      view.focus();
    },
    /** @param {number} position Is scrolled to the top; the focus stays where it is. */
    reveal(position) {
      view.dispatch({
        effects: cm.EditorView.scrollIntoView(position, { y: "start" }),
      });
    },
  };
}
