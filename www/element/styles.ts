import { css } from "lit";

export const elementStyles = css`
  :host { display: block; height: var(--spirv-height, auto); }
  :host([hidden]) { display: none; }

  .frame {
    container-type: inline-size;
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
  .header strong { max-width: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .header select { max-width: min(22em, 100%); }
  .header .badge { background: var(--background); }

  [role="tablist"] {
    position: relative;
    display: flex;
    flex: none;
    flex-wrap: wrap;
    padding: 0 0.2em;
    background: var(--surface);
    box-shadow: inset 0 -1px var(--border);
  }
  [role="tab"] {
    padding: 0.4em 0.65em;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    color: var(--muted);
    background: none;
  }
  [role="tab"][aria-selected="true"] { border-color: var(--accent); color: var(--text); }

  .workspace { display: flex; flex: 1 1 auto; min-height: 0; }
  [role="tabpanel"] { position: relative; display: flex; flex: 1 1 0; flex-direction: column; min-width: 0; overflow: auto; }
  [role="tabpanel"] > :not(.fill) { flex-shrink: 0; }
  .details { position: relative; flex: 0 0 clamp(22em, 30%, 34em); min-width: 0; border-left: 1px solid var(--border); overflow: auto; }
  .heading-row { display: flex; align-items: start; justify-content: space-between; gap: 1em; }

  @container (width < 62em) {
    .when-wide { display: none; }
    .workspace { flex-direction: column; }
    [role="tabpanel"] { flex: 1 1 auto; min-height: 0; }
    .details { flex: 0 0 auto; height: min(15em, 40vh); max-height: 50%; border-top: 1px solid var(--border); border-left: 0; }
  }
  @container (width < 38em) {
    [role="tablist"] { flex-wrap: nowrap; overflow-x: auto; scrollbar-width: thin; }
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
