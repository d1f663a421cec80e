/**
 * What passes between the page and the wasm. Comlink does not fit: it sends each call alone, leaves
 * the calls of an ended worker unsettled, and would be twice in the first download.
 */

export interface Call {
  /** The object to make, call or free. Without one, `name` is a function. */
  readonly handle?: number | undefined;
  readonly makesObject?: boolean;
  /** A class, a method or a function. */
  readonly name: string;
  readonly parameters: readonly unknown[];
}

export type Answer =
  | { readonly kind: "result"; readonly result: unknown }
  | { readonly kind: "error" | "trap"; readonly message: string }
  /** The object went with its wasm instance, through no fault of this call. */
  | { readonly kind: "lost" };

/** A worker gets the wasm first and says when it is ready. Then it answers each batch of calls. */
export type Request = WebAssembly.Module | readonly Call[];
