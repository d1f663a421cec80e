import { html, nothing, type ReactiveElement } from "lit";
import { fire } from "../element/events.ts";
import { messageOf } from "../ui/format.ts";

interface Offer {
  readonly label: string;
  run(): void;
}

interface Notice {
  readonly role: "alert" | "status";
  readonly message: string;
  readonly offer?: Offer | undefined;
}

/** The bar above the page's content, which says one thing at a time. */
export class Notices {
  readonly #host: ReactiveElement;
  #notice: Notice | undefined;
  /** Since the bar was last cleared. */
  readonly #complaints = new Set<string>();

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  tell(message: string, offer?: Offer): void {
    this.#show({ role: "status", message, offer });
  }

  /** A complaint draws the page again, which may repeat what failed. So each is made only once. */
  complain(message: string): void {
    if (this.#complaints.has(message)) return;
    this.#complaints.add(message);
    this.#show({ role: "alert", message });
    void this.#host.updateComplete.then(() => fire(this.#host, "spirv-error", { message }));
  }

  dismiss(): void {
    this.#complaints.clear();
    this.#show(undefined);
  }

  /** Lets `message` be said again, and dismisses it if it is still the one on show. */
  withdraw(message: string): void {
    this.#complaints.delete(message);
    if (this.#notice?.message === message) this.dismiss();
  }

  /** Clears the bar, and shows there what `work` throws. */
  attempt(work: () => Promise<void>): Promise<void> {
    this.dismiss();
    return work().catch((error: unknown) => this.complain(messageOf(error)));
  }

  #show(notice: Notice | undefined): void {
    this.#notice = notice;
    this.#host.requestUpdate();
  }

  render(): unknown {
    if (!this.#notice) return nothing;
    const { role, message, offer } = this.#notice;
    const accept = () => {
      this.dismiss();
      offer?.run();
    };
    return html`<div class="notice" role=${role}>
      <p tabindex="0">${message}</p>
      ${offer ? html`<button type="button" @click=${accept}>${offer.label}</button>` : nothing}
      <button type="button" class="dismiss" aria-label="Dismiss" @click=${() => this.dismiss()}>×</button>
    </div>`;
  }
}
