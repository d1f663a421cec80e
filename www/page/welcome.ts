import { css, html, type TemplateResult } from "lit";
import { EXAMPLES, type Example } from "./examples.ts";
import { canPickFollowed } from "./files/pickers.ts";
import icon from "./icon.svg";
import { adoptStyles } from "./styles.ts";

export interface WelcomeActions {
  chooseFiles(): void;
  chooseFolder(): void;
  chooseFollowed(): void;
  openExample(example: Example): void;
}

/** The start screen. */
export function welcome(actions: WelcomeActions): TemplateResult {
  const card = (example: Example) =>
    html`<li>
      <button type="button" @click=${() => actions.openExample(example)}>
        <strong>${example.title}</strong>
        <span class="muted">${example.description}</span>
      </button>
    </li>`;
  return html`<div class="welcome">
    <header>
      <h1><img src=${icon} alt="" />SPIR-V Inspector</h1>
      <p class="muted">Whether a shader is valid, what it does, and what a device needs to run it.</p>
    </header>
    <section class="target" aria-labelledby="drop-title">
      <svg viewBox="0 0 48 48" aria-hidden="true">
        <path d="M24 7v22m-9-9 9 9 9-9M8 30v7a4 4 0 0 0 4 4h24a4 4 0 0 0 4-4v-7" />
      </svg>
      <h2 id="drop-title">Drop a module, a pipeline or a folder</h2>
      <p class="muted">
        A <code>.spv</code> file, assembly, a C or Rust array, a hex dump or base64. You can paste text, too.
      </p>
      <div class="cluster">
        <button type="button" class="primary" @click=${actions.chooseFiles}>Choose files</button>
        <button type="button" @click=${actions.chooseFolder}>Choose a folder</button>
        <button type="button" ?hidden=${!canPickFollowed} title="Reloads the file whenever it changes" @click=${actions.chooseFollowed}>Follow a file</button>
      </div>
      <p class="muted">Nothing is uploaded: your files never leave this browser.</p>
    </section>
    <section class="examples" aria-labelledby="examples-title">
      <h2 id="examples-title" class="muted">Or open an example</h2>
      <ul>${EXAMPLES.map(card)}</ul>
    </section>
  </div>`;
}

adoptStyles(css`
  .welcome {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 62em);
    gap: 2em;
    place-content: safe center;
    padding: 2em 1.2em;
    overflow: auto;
    font-size: 1.08em;
    text-align: center;

    h1 { display: flex; justify-content: center; align-items: center; gap: 0.4em; margin: 0 0 0.25em; font-size: 2em; font-weight: 650; letter-spacing: -0.02em; }
    h1 img { width: 1.2em; height: 1.2em; }
    header p { font-size: 1.1em; text-wrap: balance; }

    .target {
      align-items: center;
      gap: 0.7em;
      padding: clamp(1.5em, 7vh, 4.5em) 1em;
      border: 2px dashed color-mix(in srgb, var(--muted) 45%, var(--surface));
      border-radius: 14px;
      background: var(--surface);
    }
    .target svg { width: 3.6em; fill: none; stroke: var(--accent); stroke-width: 3; stroke-linecap: round; stroke-linejoin: round; }
    .target h2 { font-size: 1.4em; text-wrap: balance; }
    .target .cluster { justify-content: center; margin: 0.8em 0; }
    .target button { padding: 0.5em 1.3em; border-radius: 7px; font-weight: 500; }
    .target .primary { border-color: var(--accent); color: var(--background); background: var(--accent); }
    .target .primary:hover { filter: brightness(1.12); }
    .target .primary:focus-visible { outline-offset: 2px; }

    .examples { gap: 0.8em; }
    .examples h2 { font-size: 1em; font-weight: 500; }
    .examples ul { display: grid; grid-template-columns: repeat(auto-fit, minmax(max(10.5em, 30%), 1fr)); gap: 0.7em; padding: 0; list-style: none; }
    .examples button {
      display: flex;
      flex-direction: column;
      gap: 0.2em;
      width: 100%;
      height: 100%;
      padding: 0.8em 0.9em;
      border-radius: 9px;
      text-align: left;
      white-space: normal;
    }
    .examples button:hover { border-color: var(--accent); }
    .examples strong { color: var(--accent); font-weight: 600; }
    .examples span { font-size: 0.93em; }
  }
`);
