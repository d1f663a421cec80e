import { html, render, type TemplateResult } from "lit";
import { copyButton } from "../../ui/copy-button.ts";
import { messageOf, plural } from "../../ui/format.ts";
import { baseName } from "../files/incoming.ts";
import type { ListedFile } from "../files/workspace.ts";
import { formatLink, type Position } from "./address.ts";
import { encodeShared } from "./share-link.ts";

/** Offers a link that holds `file` and opens it at `position`, or says why there is none. */
export async function showShareDialog(file: ListedFile, position: Position): Promise<void> {
  const { path, content, settings } = file;
  const body = await encodeShared({ name: baseName(path), content, settings }).then(
    (fragment) =>
      linkOffer(formatLink({ ...position, address: { query: "", fragment }, fileName: "" })),
    (error: unknown) => html`<p class="error">${messageOf(error)}</p>`,
  );
  const dialog = document.createElement("dialog");
  dialog.ariaLabel = "Share as a link";
  dialog.addEventListener("close", () => dialog.remove());
  render(
    html`<section>
      <h2>Share as a link</h2>
      ${body}
      <button type="button" class="dismiss" aria-label="Close" @click=${() => dialog.close()}>×</button>
    </section>`,
    dialog,
  );
  document.body.append(dialog);
  dialog.showModal();
}

function linkOffer(link: string): TemplateResult {
  const selectAll = (event: FocusEvent) => (event.target as HTMLInputElement).select();
  return html`<p>
      The whole module is inside the link, after the <code>#</code>, so opening it sends the module to no server.
      Anyone who has the link has the module, with its specialization values and new names.
    </p>
    <input readonly class="code" aria-label="Link" .value=${link} @focus=${selectAll} />
    <div class="cluster">
      ${copyButton("Copy link", () => link)}
      <span class="muted">${plural(link.length, "character")}</span>
    </div>`;
}
