import { css } from "lit";
import { alternativeStyles } from "../../views/requirements/needs.ts";

export const pipelineStyles = css`
  spirv-pipeline {
    > .toolbar select { max-width: min(26em, 100%); }
    > .toolbar select[aria-label="Add a stage"] { width: 10em; }
    > .toolbar spirv-copy-button { margin-left: auto; }
    > .stack { position: relative; flex: 1; min-height: 0; overflow: auto; }
    > .stack > * { flex: none; }

    .problems { display: grid; gap: 0.4em; padding: 0; list-style: none; }
    .problems li {
      --tint: var(--warning);
      display: grid;
      grid-template-columns: minmax(4.6em, max-content) minmax(0, 1fr);
      column-gap: 0.6em;
      padding: 0.45em 0.8em;
      border-radius: var(--radius);
      background: var(--surface);
      box-shadow: inset 3px 0 var(--tint);
      overflow-wrap: anywhere;
    }
    .problems li[data-severity="error"] { --tint: var(--error); }
    .problems li > strong { white-space: nowrap; }
    .problems .link { min-height: 24px; }
    ${alternativeStyles}

    .location-grid { overflow: auto; }
    .location-grid table { border-spacing: 4px 3px; }
    .location-grid th { color: var(--muted); font-weight: 500; font-variant-numeric: tabular-nums; }
    .location-grid th.stage { padding: 0.25em 0.6em; border-radius: var(--radius); color: var(--text); background: var(--surface); font-weight: 600; overflow-wrap: anywhere; }
    .location-grid th.stage bdi { display: block; font-weight: 400; }
    .location-grid td { padding: 0; }
    .location-grid td:has(.components) { width: 17em; }

    /* The four components of a location show through where nothing takes them. */
    .components {
      display: grid;
      grid-template-columns: repeat(4, minmax(0, 1fr));
      min-width: 7.5em;
      contain: inline-size;
      min-height: 2.9em;
      border-radius: var(--radius);
      background: linear-gradient(to right, var(--surface) calc(100% - 1px), transparent 0) 0 0 / 25%;
    }
    .chip {
      --tint: var(--accent);
      display: grid;
      align-content: center;
      padding: 0 0.4em;
      border-color: color-mix(in srgb, var(--tint) 55%, var(--background));
      background: color-mix(in srgb, var(--tint) 10%, var(--background));
      line-height: 1.25;
      text-align: left;
    }
    .chip:hover { border-color: var(--tint); }
    .chip span { overflow: hidden; text-overflow: ellipsis; }
    .chip[data-match="unread"] { --tint: var(--muted); border-style: dashed; color: var(--muted); background: var(--background); }
    [data-match="matched"] { --tint: var(--success); }
    [data-match="warning"] { --tint: var(--warning); }
    [data-match="error"] { --tint: var(--error); }
    .junction { min-width: 1.8em; color: var(--tint); font-size: 1.15em; font-weight: 700; text-align: center; }
  }
`;
