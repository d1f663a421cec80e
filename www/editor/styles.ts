import { css } from "lit";

/** The colours are inherited from the page or the viewer. `:host` outranks CodeMirror's own rules. */
export const editorStyles = css`
  :host { display: flex; flex-direction: column; min-width: 0; min-height: 0; }
  .text { display: flex; flex: 1; min-height: 0; }
  .bar { display: flex; align-items: center; gap: 0.3em 0.6em; padding: 0.4em 0.8em; border-bottom: 1px solid var(--border); background: var(--surface); }
  .bar [role="status"] { flex: 1; min-width: 0; margin: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  button, :host .cm-editor :is(.cm-button, .cm-textfield) { min-height: 24px; padding: 0 0.7em; border: 1px solid var(--border); border-radius: var(--radius); color: inherit; background: var(--background); font: inherit; }
  button:hover { background: var(--hover); }
  button:disabled { color: var(--muted); }

  .error { color: var(--error); }
  .warning { color: var(--warning); }
  .success { color: var(--success); }
  .comment { color: var(--muted); }
  .string { color: var(--string); }
  .id { color: var(--id); }
  .opcode { color: var(--opcode); }
  .number { color: var(--number); }
  .enumerant { color: var(--enumerant); }

  :host .cm-editor {
    flex: 1;
    min-width: 0;

    &.cm-focused { outline: 0; }
    .cm-scroller { font-family: var(--code-font); line-height: 1.55; }
    .cm-content { caret-color: var(--text); }
    .cm-gutters, .cm-panels { border-color: var(--border); color: var(--muted); background: var(--surface); }
    .cm-panels { color: inherit; }
    &.cm-focused .cm-activeLine { background: color-mix(in srgb, var(--hover) 60%, transparent); }
    &:not(.cm-focused) .cm-activeLine { background: none; }
    .cm-searchMatch, .cm-selectionMatch { background: var(--highlight); }
    .cm-tooltip { max-width: min(44em, 90vw); border-color: var(--border); border-radius: var(--radius); background: var(--surface); }
    .cm-tooltip-autocomplete > ul { font-family: var(--code-font); }
    .cm-tooltip-autocomplete > ul > li[aria-selected] { color: inherit; background: var(--selected); }
    .cm-completionDetail { margin-left: 1.2em; color: var(--muted); font-style: normal; }
    /* CodeMirror's own underline is a data: image, which a content security policy refuses. */
    .cm-lintRange { background-image: none; text-decoration: underline wavy var(--warning); text-underline-offset: 3px; }
    .cm-lintRange-error { text-decoration-color: var(--error); }
    .cm-diagnostic-error { border-color: var(--error); }
    .cm-diagnostic-warning { border-color: var(--warning); }

    [data-findings]::after { content: attr(data-findings); display: block; contain: inline-size; max-width: calc(100cqw - 7em); padding: 0.1em 0.6em; border-left: 3px solid var(--tint); color: var(--tint); background: var(--surface); font-family: var(--font); white-space: pre-wrap; overflow-wrap: anywhere; }
    [data-severity="warning"] { --tint: var(--warning); }
    [data-severity="error"] { --tint: var(--error); }
  }
  .text { container-type: inline-size; }
`;
