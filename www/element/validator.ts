import type { Diagnostic, Validation } from "../../pkg/spirv_inspector.js";
import { open, preload } from "../engine/index.ts";
import { messageOf } from "../ui/format.ts";
import { Findings } from "./findings.ts";
import { applySettings, type OpenFile } from "./open-file.ts";
import type { ValidationStatus } from "./view.ts";

/** What a snippet leaves out is no mistake. */
const OMISSIONS = ["undefined-id", "missing-memory-model", "unterminated-function"];

function readingFindings({ report, isSnippet }: OpenFile): readonly Diagnostic[] {
  return report.diagnostics.filter(({ code }) => !isSnippet || !OMISSIONS.includes(code));
}

export interface ValidatorHooks {
  changed(): void;
  finished(validation: Validation, findings: Findings): void;
}

/** Validates a file and looks for hazards, in a copy of the module, so that no view waits for that. */
export class Validator {
  findings: Findings;

  readonly #file: OpenFile;
  readonly #hooks: ValidatorHooks;
  #progress: Omit<ValidationStatus, "verdict"> = { state: "unasked" };
  #request: string | undefined;
  #running: AbortController | undefined;

  constructor(file: OpenFile, hooks: ValidatorHooks) {
    this.#file = file;
    this.#hooks = hooks;
    this.findings = new Findings(readingFindings(file));
  }

  get status(): ValidationStatus {
    const { result } = this.#progress;
    if (this.findings.errorCount > 0) return { ...this.#progress, verdict: "invalid" };
    if (!result) return { ...this.#progress, verdict: "unknown" };
    return { ...this.#progress, verdict: result.unchecked.length > 0 ? "incomplete" : "valid" };
  }

  /** Starts unless that has been done. An empty `environment` is inferred, and none means no validation. */
  follow(environment: string | undefined): void {
    const request = JSON.stringify([environment, this.#file.settings]);
    if (request === this.#request) return;
    this.#request = request;
    this.#running?.abort();
    this.#show({ state: environment === undefined ? "unasked" : "running" });
    if (environment !== undefined) void this.#run(environment);
  }

  /** Makes the next {@link follow} start anew. */
  reset(): void {
    this.#request = undefined;
  }

  cancel(): void {
    this.#running?.abort();
    this.#show({ ...this.#progress, state: "failed", failure: "It was cancelled." });
  }

  #show(progress: Omit<ValidationStatus, "verdict">, hazards: readonly Diagnostic[] = []): void {
    this.#progress = progress;
    const validated = progress.result?.diagnostics ?? [];
    this.findings = new Findings(validated, readingFindings(this.#file), hazards);
    this.#hooks.changed();
  }

  async #run(environment: string): Promise<void> {
    const running = new AbortController();
    this.#running = running;
    const { content, settings, lifetime, drawn } = this.#file;
    const signal = AbortSignal.any([running.signal, lifetime]);
    try {
      // The first view comes first, and has the network and the processor to itself.
      await drawn.promise;
      preload();
      const copy = await open("Module", [content], signal);
      await applySettings(copy, settings);
      const result = await copy.ask.validate(environment ? { environment } : {});
      this.#show({ state: "running", result });
      this.#show({ state: "done", result }, await copy.ask.hazards());
      this.#hooks.finished(result, this.findings);
    } catch (error) {
      if (!signal.aborted)
        this.#show({ ...this.#progress, state: "failed", failure: messageOf(error) });
    }
    running.abort();
  }
}
