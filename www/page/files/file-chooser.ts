import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { type ListedFile, labelOf } from "./workspace.ts";

interface FileChooser {
  readonly label: string;
  readonly files: readonly ListedFile[];
  readonly chosen: ListedFile | undefined;
  choose(file: ListedFile): void;
}

/** A drop-down list of files. With none chosen, it shows its label. */
export function fileChooser({ label, files, chosen, choose }: FileChooser): TemplateResult {
  const onChange = (event: Event) => {
    const select = event.target as HTMLSelectElement;
    const file = files[select.selectedIndex - 1];
    if (!chosen) select.selectedIndex = 0;
    if (file) choose(file);
  };
  const options = () =>
    files.map((file) => html`<option .selected=${file === chosen}>${labelOf(file)}</option>`);
  return html`<select aria-label=${label} @change=${onChange}>
    <option ?disabled=${chosen !== undefined} .selected=${!chosen}>${label}…</option>
    ${guard([files, chosen], options)}
  </select>`;
}
