import { type CSSResult, css } from "lit";

/** Adds styles to the document. The content security policy allows no `<style>` element. */
export function adoptStyles(...styles: CSSResult[]): void {
  document.adoptedStyleSheets.push(...styles.flatMap(({ styleSheet }) => styleSheet ?? []));
}

export const pageStyles = css`
  html {
    height: 100%;
    color-scheme: var(--scheme);
    color: var(--text);
    background: var(--background);
  }
  body { height: 100%; margin: 0; font: var(--font-size) / 1.45 var(--font); }

  spirv-page { display: flex; height: 100%; }
  main { position: relative; display: flex; flex: 1; flex-direction: column; min-width: 0; min-height: 0; }
  .work-area { display: flex; flex: 1; min-height: 0; }
  .work-area > spirv-inspector { --spirv-frame: none; flex: 1; min-width: 0; min-height: 0; }
  .work-area > spirv-inspector::part(frame) { border-radius: 0; }
  .work-area > spirv-editor { flex: 1; border-right: 1px solid var(--border); }
  .following::before { content: "● " / ""; color: var(--success); }
  /* The editor would take a dropped file for text. */
  main:has(.drop-hint:not([hidden])) spirv-editor { pointer-events: none; }
  main > :is(spirv-pipeline, spirv-compare-picker, spirv-folder) { display: flex; flex: 1; flex-direction: column; min-height: 0; }
  main > .empty-note { margin: auto; max-width: 50em; overflow-wrap: anywhere; }

  /* The first line of a view of several files. */
  .view-header { padding: 0.45em 0.8em; column-gap: 0.9em; background: var(--surface); }

  button.dismiss { min-width: 24px; padding: 0; border: 0; color: var(--muted); background: none; font-size: 1.2em; line-height: 1; }
  button.dismiss:hover { color: var(--text); }

  .notice {
    --tint: var(--accent);
    display: flex;
    flex: none;
    align-items: start;
    gap: 1em;
    padding: 0.5em 0.5em 0.5em 0.9em;
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--tint) 10%, var(--background));
    box-shadow: inset 3px 0 var(--tint);
  }
  .notice[role="alert"] { --tint: var(--error); }
  .notice p { flex: 1; max-height: 30vh; padding-top: 0.2em; overflow: auto; overflow-wrap: anywhere; white-space: pre-line; }

  .task {
    position: absolute;
    bottom: 1.2em;
    left: 50%;
    z-index: 5;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.2em 1em;
    align-items: center;
    width: min(28em, 92%);
    padding: 0.7em 1em;
    border: 1px solid var(--border);
    border-radius: 9px;
    background: var(--background);
    box-shadow: 0 4px 18px #0003;
    translate: -50%;
  }
  .task > span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; font-variant-numeric: tabular-nums; }
  .task progress { width: 100%; }
  .task button { grid-area: 1 / 2 / 3; }
  /* Quick work is over before its progress bar shows. */
  .held-back { animation: hold-back 200ms; }
  @keyframes hold-back { from, to { visibility: hidden; } }

  .drop-hint {
    position: fixed;
    inset: 0;
    z-index: 10;
    display: grid;
    place-content: center;
    background: color-mix(in srgb, var(--selected) 88%, transparent);
    outline: 3px dashed var(--accent);
    outline-offset: -12px;
    font-size: 2em;
    font-weight: 600;
    pointer-events: none;
  }

  dialog {
    width: 36em;
    padding: 1.2em;
    border: 1px solid var(--border);
    border-radius: 9px;
    color: inherit;
    background: var(--background);
    overflow-wrap: anywhere;
  }
  dialog::backdrop { background: #0006; }
  dialog section { gap: 0.8em; }
  dialog .dismiss { position: absolute; top: 0.7em; right: 0.7em; }
`;

export const sidebarStyles = css`
  spirv-sidebar {
    display: flex;
    flex: none;
    width: clamp(16em, 17vw, 24em);
    border-right: 1px solid var(--border);
    background: var(--surface);

    nav { display: flex; flex: 1; flex-direction: column; min-width: 0; }
    .top { display: flex; flex-direction: column; gap: 0.4em; padding: 0.4em 0.6em; }
    .brand { display: flex; align-items: center; gap: 0.5em; padding: 0 0.1em; border: 0; background: none; font-weight: 650; }
    .brand img { width: 1.45em; height: 1.45em; }
    .fold { display: none; }
    .views, .add { display: flex; flex-wrap: wrap; gap: 0.3em; }
    :is(.views, .add) button { flex: 1 1 auto; padding-inline: 0.4em; }
    [aria-current] { border-color: var(--accent); background: var(--selected); }
    .count { display: flex; justify-content: space-between; align-items: center; padding: 0 0.7em; }
    .count .link { min-height: 24px; }
    input { margin: 0.1em 0.6em 0.4em; }
    .add { margin-top: auto; padding: 0.5em 0.6em; }

    .storage { padding: 0 0.7em 0.5em; font-size: 0.9em; }

    spirv-list { --row-height: round(up, 2em, 1px); cursor: pointer; }
    spirv-list table { width: 100%; table-layout: fixed; }
    spirv-list td { padding: 0; }
    spirv-list td.stage { width: 4.3em; padding-left: 0.7em; text-overflow: clip; }
    spirv-list td.close:last-child { width: 26px; }
    spirv-list td.close button { height: 24px; vertical-align: middle; }
    @media (hover: hover) {
      spirv-list tr:not(:hover, [aria-selected="true"]) .dismiss:not(:focus) { opacity: 0; }
    }
  }

  @media (width < 48em) {
    spirv-page, .work-area { flex-direction: column; }
    .work-area > spirv-editor { border-right: 0; border-bottom: 1px solid var(--border); }
    .following { display: none; }
    spirv-sidebar {
      width: auto;
      border-right: 0;
      border-bottom: 1px solid var(--border);

      .top { flex-flow: row wrap; align-items: center; }
      .brand { margin-right: auto; }
      .brand span { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
      .fold { display: block; }
      .fold::after { content: " ▾" / ""; }
      .files { max-height: 50vh; }
      &:not([unfolded]) .files { display: none; }
    }
  }
`;
