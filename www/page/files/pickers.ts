import { fromDisk, fromFiles, type Incoming } from "./incoming.ts";

/** Asks for a folder. The page's own file input cannot: an input takes files or a folder, not both. */
export function pickFolder(picked: (files: Incoming[]) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.webkitdirectory = true;
  input.addEventListener("change", () => picked(fromFiles(input.files ?? [])));
  input.click();
}

export const canPickFollowed = "showOpenFilePicker" in window;

/** Asks for files with their handles, which a file input does not give. Empty if it is dismissed. */
export async function pickFollowed(): Promise<Incoming[]> {
  const handles = await showOpenFilePicker({ multiple: true }).catch((error: DOMException) => {
    if (error.name !== "AbortError") throw error;
    return [];
  });
  return Promise.all(handles.map(async (it) => fromDisk(it.name, await it.getFile(), it)));
}
