// The editor: one view, and for each file a state with its own history and selection.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, forEachDiagnostic, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches } from "@codemirror/search";
import { EditorState, type StateEffect, type TransactionSpec } from "@codemirror/state";
import {
  EditorView,
  type ViewUpdate,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Action, Location, Position, Problem, SourceFile, Sources } from "../protocol.ts";
import { format } from "../services/compiler.ts";
import { appearance } from "./appearance.ts";
import { element, prose } from "./dom.ts";
import { hovers } from "./hover.ts";
import { offsetOf, positionAt, rangeOf } from "./positions.ts";

export type EditorEvent = { kind: "edited"; name: string; text: string } | { kind: "moved"; position: Position };

const LONG_SELECTION = 200;

interface Tab {
  state: EditorState;
  scroll?: StateEffect<unknown>;
}

export class Editor {
  readonly #view: EditorView;
  readonly #listener: (event: EditorEvent) => void;
  /** The open file's state is the view's, and is put back here when another is opened. */
  #tabs = new Map<string, Tab>();
  #open = "";
  #problems: Problem[] = [];

  constructor(listener: (event: EditorEvent) => void) {
    this.#view = new EditorView();
    this.#listener = listener;
  }

  mount(parent: HTMLElement): void {
    parent.append(this.#view.dom);
  }

  /** Forgets every file, with its history. */
  clear(): void {
    this.#tabs.clear();
    this.#open = "";
    this.#problems = [];
  }

  /** Takes over the list of files, keeping the state of those it knows, and shows one. */
  show(files: Sources, name: string): void {
    const view = this.#view;
    this.#tabs.set(this.#open, { state: view.state, scroll: view.scrollSnapshot() });
    this.#tabs = new Map(files.map((file) => [file.name, this.#tabs.get(file.name) ?? this.#newTab(file)]));
    const tab = this.#tabs.get(name);
    if (!tab) return;
    this.#open = name;
    view.setState(tab.state);
    view.dispatch({ effects: tab.scroll ?? EditorView.scrollIntoView(0, { y: "end" }) });
    this.setProblems(this.#problems);
    this.#reportCursor();
  }

  focus(): void {
    this.#view.focus();
  }

  goTo(position: Position): void {
    const anchor = offsetOf(this.#view.state.doc, position);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    // On a phone, the editor is hidden until the page has been drawn again.
    requestAnimationFrame(() => this.focus());
  }

  setProblems(problems: Problem[]): void {
    this.#problems = problems;
    const diagnostics = problems.flatMap((problem) => this.#diagnostics(problem));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  apply({ edits }: Action): void {
    for (const [name, own = []] of Object.entries(Object.groupBy(edits, (edit) => edit.location.file))) {
      const doc = this.#state(name)?.doc;
      if (doc) this.#change(name, own.map(({ location, text }) => ({ ...rangeOf(doc, location), insert: text })));
    }
    this.focus();
  }

  /** If the user types meanwhile, the text stays as typed. */
  async format(): Promise<void> {
    const [name, { doc, selection }] = [this.#open, this.#view.state];
    const text = await format(name, doc.toString());
    if (name !== this.#open || doc !== this.#view.state.doc || text === doc.toString()) return;
    const before = doc.sliceString(0, selection.main.head);
    const { scrollTop } = this.#view.scrollDOM;
    this.#change(name, { from: 0, to: doc.length, insert: text }, { anchor: sameSpot(before, text) });
    this.#view.scrollDOM.scrollTop = scrollTop;
  }

  #state(name: string): EditorState | undefined {
    return name === this.#open ? this.#view.state : this.#tabs.get(name)?.state;
  }

  #change(name: string, changes: TransactionSpec["changes"], selection?: TransactionSpec["selection"]): void {
    const spec = { changes, selection, annotations: isolateHistory.of("full") };
    if (name === this.#open) return this.#view.dispatch(spec);
    const state = this.#state(name)?.update(spec).state;
    if (!state) return;
    this.#tabs.set(name, { state });
    this.#edited(name, state);
  }

  #diagnostics({ severity, message, hint, location, labels, fixes }: Problem): Diagnostic[] {
    const { doc } = this.#view.state;
    const isHere = (place: Location) => place.file === this.#open;
    const related = labels
      .filter((label) => isHere(label.location))
      .map((label) => ({ ...rangeOf(doc, label.location), severity: "hint" as const, message: label.message }));
    if (!isHere(location)) return related;
    // A fix is for the text that was checked.
    const apply = (fix: Action) => () => doc === this.#view.state.doc && this.apply(fix);
    const diagnostic = {
      ...rangeOf(doc, location),
      severity,
      message,
      renderMessage: () =>
        element("span", "", ...prose(message), element("span", "problem-hint", ...prose(hint ?? ""))),
      actions: fixes.map((fix) => ({ name: fix.title.replaceAll("`", ""), apply: apply(fix) })),
    };
    return [diagnostic, ...related];
  }

  #newTab({ name, text: doc }: SourceFile): Tab {
    const keys = [
      { key: "F8", run: nextDiagnostic },
      { key: "Mod-.", run: applyFirstFix },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      indentWithTab,
    ];
    const extensions = [
      appearance,
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches({ minSelectionLength: 2 }),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ icons: false }),
      javascript({ typescript: /\.[cm]?ts$/.test(name) }),
      hovers(() => name),
      keymap.of(keys),
      EditorView.domEventHandlers({ beforeinput: typeOverLongSelection }),
      EditorState.allowMultipleSelections.of(true),
      EditorView.contentAttributes.of({ "aria-label": `Source of ${name}` }),
      EditorView.updateListener.of((update) => this.#updated(update)),
    ];
    return { state: EditorState.create({ doc, extensions }) };
  }

  #updated({ docChanged, selectionSet, state }: ViewUpdate): void {
    if (docChanged) this.#edited(this.#open, state);
    if (docChanged || selectionSet) this.#reportCursor();
  }

  #edited(name: string, state: EditorState): void {
    this.#problems = [];
    this.#listener({ kind: "edited", name, text: state.doc.toString() });
  }

  #reportCursor(): void {
    const { doc, selection } = this.#view.state;
    this.#listener({ kind: "moved", position: positionAt(doc, selection.main.head) });
  }
}

/** Left to do this itself, Chromium takes many seconds over a line of a thousand tokens. */
function typeOverLongSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  const { state } = view;
  const { from, to } = state.selection.main;
  if (inputType !== "insertText" || data === null || to - from < LONG_SELECTION) return false;
  const insert = () => state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  // A bracket or a quote surrounds the selection instead.
  const isHandled = state.facet(EditorView.inputHandler).some((handler) => handler(view, from, to, data, insert));
  if (!isHandled) view.dispatch(insert());
  return true;
}

/** Of the problems on the cursor's line. */
function applyFirstFix(view: EditorView): boolean {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const fixes: (() => void)[] = [];
  forEachDiagnostic(view.state, ({ actions }, from, to) => {
    if (from <= line.to && to >= line.from && actions?.length) fixes.push(() => actions[0].apply(view, from, to));
  });
  fixes[0]?.();
  return true;
}

/** Formatting moves spaces and punctuation, so a place is known by how many letters and digits come before it. */
function sameSpot(before: string, text: string): number {
  const letters = /\w/g;
  for (let count = before.match(letters)?.length ?? 0; count > 0; count--) letters.test(text);
  return letters.lastIndex;
}
