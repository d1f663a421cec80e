import { css } from "lit";

/**
 * The colours and fonts that every style uses. A host page overrides one by setting its `--spirv-`
 * property. Every text colour meets WCAG AA on every background here.
 */
export const theme = css`
  :host, :root {
    --scheme: light dark;

    --font: var(--spirv-font, system-ui, sans-serif);
    --code-font: var(--spirv-code-font, ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace);
    /* A keyword follows the browser's text size, where rem would follow the host page's. */
    --font-size: var(--spirv-font-size, small);
    --radius: var(--spirv-radius, 4px);

    --background: var(--spirv-background, light-dark(#ffffff, #1b1d21));
    --surface: var(--spirv-surface, light-dark(#f4f5f7, #24272c));
    --hover: var(--spirv-hover, light-dark(#eceef2, #2b2f36));
    --selected: var(--spirv-selected, light-dark(#dde9fc, #1f3552));
    --highlight: var(--spirv-highlight, light-dark(#fff1bd, #40381a));
    --border: var(--spirv-border, light-dark(#d5d9e0, #3b4049));

    --text: var(--spirv-text, light-dark(#1f2328, #dfe2e7));
    --muted: var(--spirv-muted, light-dark(#59616c, #a4acb8));
    --accent: var(--spirv-accent, light-dark(#0a58c4, #82b4ff));
    --error: var(--spirv-error, light-dark(#b91c24, #ff948d));
    --warning: var(--spirv-warning, light-dark(#835400, #e8bd5c));
    --success: var(--spirv-success, light-dark(#156b31, #7bd48f));

    --opcode: var(--spirv-opcode, light-dark(#7330b8, #cfa6fa));
    --id: var(--spirv-id, light-dark(#0a58c4, #82b4ff));
    --type: var(--spirv-type, light-dark(#06686f, #62d0cb));
    --enumerant: var(--spirv-enumerant, light-dark(#835400, #e8bd5c));
    --number: var(--spirv-number, light-dark(#156b31, #a3d795));
    --string: var(--spirv-string, light-dark(#a63512, #f3a37f));
  }

  :host([theme="light"]), :root[theme="light"] {
    --scheme: light;
  }

  :host([theme="dark"]), :root[theme="dark"] {
    --scheme: dark;
  }

  /* The outermost box of a shadow root. It inherits nothing from the host page but the tokens. */
  .themed {
    all: initial;
    display: block;
    box-sizing: border-box;
    direction: ltr;
    color-scheme: var(--scheme);
    color: var(--text);
    background: var(--background);
    font: var(--font-size) / 1.45 var(--font);
  }
`;
