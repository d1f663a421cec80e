import { currentDevice } from "../../views/requirements/device-store.ts";
import { type ListedFile, sizeOf } from "../files/workspace.ts";
import { sharedNeeds } from "./needs.ts";
import { verdictOn } from "./verdicts.ts";

function moduleRecord(file: ListedFile): object {
  const checked = verdictOn(file);
  const device = checked && {
    verdict: checked.verdict,
    missing: checked.missing,
    unknown: checked.unknown,
  };
  return {
    path: file.path,
    size: sizeOf(file),
    ...file.findings.summary,
    device: device ?? null,
  };
}

/** All that the Folder view knows of `files`, in the format of docs/page.md. */
export function folderJson(files: readonly ListedFile[]): string {
  const folder = {
    schemaVersion: 1,
    device: currentDevice()?.name ?? null,
    modules: files.filter(({ findings }) => findings.error === undefined).map(moduleRecord),
    errors: files.flatMap(({ path, findings: { error } }) =>
      error === undefined ? [] : { path, error },
    ),
    needs: sharedNeeds(files).map(({ kind, name, files }) => ({
      kind,
      name,
      modules: files.map(({ path }) => path),
    })),
  };
  return `${JSON.stringify(folder, null, 2)}\n`;
}
