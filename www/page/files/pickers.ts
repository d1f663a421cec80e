/** Asks for a folder. The page's own file input cannot: an input takes files or a folder, not both. */
export function pickFolder(picked: (files: FileList) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.webkitdirectory = true;
  input.addEventListener("change", () => input.files && picked(input.files));
  input.click();
}
