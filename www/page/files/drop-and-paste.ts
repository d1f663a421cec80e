import { type Item, takeItems } from "./incoming.ts";

export interface Receiver {
  /** Files are, or are no longer, being dragged over the page. */
  hover(isOver: boolean): void;
  receive(items: readonly Item[]): void;
}

const PASTED_NAME = "Pasted text";

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  return (
    target instanceof HTMLElement && (target.matches("input, textarea") || target.isContentEditable)
  );
}

/** Takes files that are dropped anywhere, and files or text pasted anywhere but in a text box. */
export function receiveDropAndPaste({ hover, receive }: Receiver): void {
  // Moving between two elements enters the one before it leaves the other.
  let entered: EventTarget | undefined;

  addEventListener("dragenter", (event) => {
    if (!carriesFiles(event)) return;
    // A drop just after the element under the pointer has changed goes by this event alone.
    event.preventDefault();
    [entered] = event.composedPath();
    hover(true);
  });
  addEventListener("dragleave", (event) => {
    if (event.composedPath()[0] === entered) hover(false);
  });
  addEventListener("dragover", (event) => {
    if (carriesFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    hover(false);
    // A view may have taken the drop itself.
    if (!event.dataTransfer || !carriesFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    receive(takeItems(event.dataTransfer));
  });
  addEventListener("paste", (event) => {
    const { clipboardData } = event;
    // The editor takes a paste itself.
    if (!clipboardData || event.defaultPrevented) return;
    const items = takeItems(clipboardData);
    const text = isTyping(event) ? "" : clipboardData.getData("text/plain");
    if (items.length === 0 && text === "") return;
    event.preventDefault();
    const pasted = { path: PASTED_NAME, content: new Blob([text]), isUnnamed: true };
    receive(items.length > 0 ? items : [Promise.resolve(pasted)]);
  });
}
