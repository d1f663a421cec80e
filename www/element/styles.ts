import { css } from "lit";

const detailsBelow = css`
  flex-direction: column;
  #details { flex: 0 0 auto; height: min(15em, 40vh); max-height: 50%; border-top: 1px solid var(--border); border-left: 0; }
`;

export const elementStyles = css`
  :host { display: block; height: var(--spirv-height, auto); }
  :host([hidden]) { display: none; }

  .frame {
    container: frame / inline-size;
    position: relative;
    display: flex;
    flex-direction: column;
    height: 100%;
    min-height: 6em;
    max-height: var(--spirv-max-height, 38em);
    border: var(--spirv-frame, 1px solid var(--border));
    border-radius: var(--radius);
    overflow: clip;
  }
  :host([height]) .frame { max-height: none; }

  .viewer { display: contents; }
  /* With an editor, the two stand side by side if each can have 28em, and else one above the other. */
  .frame:has(> spirv-editor) {
    display: grid;
    grid: auto-flow minmax(0, 1fr) / repeat(auto-fit, minmax(min(100%, 28em), 1fr));
    gap: 1px;
    background: var(--border);

    :host(:not([height])) & { height: var(--spirv-max-height, 38em); }
    > * { background: var(--background); }
    > .viewer { container: frame / inline-size; position: relative; display: flex; flex-direction: column; min-height: 0; }
  }

  .header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.3em 1em;
    padding: 0.4em 0.6em 0.2em 0.8em;
    background: var(--surface);
  }
  .header > :first-child { flex: 1 1 12em; min-width: 0; column-gap: 0.9em; }
  .tab-bar .module-name { max-width: 14em; margin-left: 0.6em; font-weight: 400; }
  .module-name { display: block; max-width: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .tab-bar select { max-width: 11em; }
  .header select { max-width: min(22em, 100%); }
  .header .badge { background: var(--background); }

  .verdict { font-weight: 600; }
  .environment { field-sizing: content; }
  .when-slow { animation: show 500ms step-end; }

  .tab-bar { display: flex; flex: none; align-items: center; gap: 0.2em; padding: 0 0.4em 0 0.2em; background: var(--surface); box-shadow: inset 0 -1px var(--border); }
  .tab-bar .verdict { min-width: 0; border: 0; background: none; font-weight: 400; overflow: hidden; text-overflow: ellipsis; }
  .quiet { flex: none; border-color: transparent; color: var(--muted); background: none; }
  .quiet[aria-pressed="true"] { color: var(--text); }
  spirv-tabs { display: flex; flex: 1 1 0; align-items: center; min-width: 11em; }
  [role="tablist"] {
    --fade-in: 0px;
    --fade-out: 0px;
    position: relative;
    display: flex;
    overflow-x: auto;
    scrollbar-width: none;
    mask-image: linear-gradient(90deg, transparent, #000 var(--fade-in), #000 calc(100% - var(--fade-out)), transparent);
  }
  .fades-in[role="tablist"] { --fade-in: 2.2em; }
  .fades-out[role="tablist"] { --fade-out: 2.2em; }
  [role="tab"] {
    flex: none;
    max-width: none;
    padding: 0.4em 0.6em;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    color: var(--muted);
    background: none;
  }
  [role="tab"][aria-selected="true"] { border-color: var(--accent); color: var(--text); }

  [role="tab"].is-beside { border-bottom: 2px dotted var(--accent); }

  .workspace, .sides { display: flex; flex: 1 1 auto; min-width: 0; min-height: 0; }
  .side { container-type: inline-size; display: flex; flex: var(--split) 1 0; flex-direction: column; min-width: 0; }
  .side.second { flex-grow: calc(1 - var(--split)); }
  .side:only-child { flex-grow: 1; }
  #panel, #beside { position: relative; display: flex; flex: 1 1 auto; flex-direction: column; min-height: 0; overflow: auto; }
  :is(#panel, #beside) > :not(.fill) { flex-shrink: 0; }
  .beside-bar { display: flex; flex: none; justify-content: space-between; padding: 0.1em 0.4em; border-bottom: 1px solid var(--border); background: var(--surface); }
  .beside-bar select { border-color: transparent; background: var(--surface); font-weight: 600; field-sizing: content; }
  .splitter { position: relative; z-index: 2; flex: 0 0 1px; background: var(--border); cursor: col-resize; touch-action: none; -webkit-user-select: none; user-select: none; }
  .splitter::before { content: ""; position: absolute; inset: 0 -6px 0 -2px; }
  .splitter:is(:hover, :focus-visible) { outline: 1px solid var(--accent); outline-offset: 0; background: var(--accent); }
  #details { position: relative; flex: 0 0 clamp(22em, 30%, 34em); min-width: 0; border-left: 1px solid var(--border); overflow: auto; }
  #details:not(:has(*)) { display: none; }
  .heading-row { display: flex; align-items: start; justify-content: space-between; gap: 1em; }

  /* A toolbar that is put away comes back when the keyboard reaches it, and stays while it filters. */
  .is-bare .fill > .toolbar:first-child:not(:focus-within, :has([type="search"]:not(:placeholder-shown), :popover-open)) {
    height: 0;
    padding-block: 0;
    border: 0;
    overflow: hidden;
  }

  .is-split { ${detailsBelow} }
  @container frame (width < 62em) {
    .workspace { ${detailsBelow} }
  }
  @container (width < 62em) {
    .when-wide { display: none; }
  }
  @container frame (width < 46em) {
    .when-two-fit, .splitter, .side.second { display: none; }
    .side { flex-grow: 1; }
    [role="tab"].is-beside { border-color: transparent; }
  }

  [role="alert"] { flex: none; padding: 0.6em 0.8em; border-left: 3px solid var(--error); border-bottom: 1px solid var(--border); }
  [role="alert"] p { max-height: 12em; overflow: auto; overflow-wrap: anywhere; white-space: pre-wrap; }
  .fallback { display: block; min-height: 0; overflow: auto; }

  [popover] {
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    color: inherit;
    background: var(--background);
    box-shadow: 0 4px 18px #0004;
  }
  #shortcuts { width: min(34em, 94vw); max-height: 90vh; }
  #shortcuts dl { grid-template-columns: 42% 1fr; }
  kbd { padding: 0 0.35em; border: 1px solid var(--border); border-radius: 3px; color: var(--text); background: var(--surface); white-space: nowrap; }
  .menu { min-width: 14em; max-width: min(26em, 94vw); padding: 0.3em; }
  .menu button { display: flex; justify-content: space-between; gap: 2em; width: 100%; padding: 0.3em 0.6em; border: 0; }
  @supports (position-area: bottom) {
    .menu { inset: auto; margin: 2px 0; position-area: bottom span-left; position-try-fallbacks: flip-block, flip-inline; }
  }

  .progress { position: absolute; inset: 0 0 auto; z-index: 3; text-align: center; pointer-events: none; }
  .progress > div { animation: appear 100ms 200ms backwards; }
  .progress > div::before { content: ""; display: block; width: 25%; height: 3px; background: var(--accent); animation: sweep 1.2s linear infinite; }
  .progress span { display: inline-block; margin: 1.5em; padding: 0.3em 1em; border: 1px solid var(--border); border-radius: 1em; background: var(--surface); pointer-events: auto; animation: show 300ms step-end; }
  @keyframes appear { from { opacity: 0; } }
  @keyframes show { from { visibility: hidden; } }
  @keyframes sweep { from { translate: -100%; } to { translate: 400%; } }
  @media (prefers-reduced-motion: reduce) {
    .progress > div::before { width: 100%; animation: none; }
  }
`;
