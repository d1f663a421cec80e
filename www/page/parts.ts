import type { Router } from "./address/router.ts";
import type { Tasks } from "./files/tasks.ts";
import type { Workspace } from "./files/workspace.ts";
import type { Notices } from "./notices.ts";

/** The state of the page, on which opening, following and keeping files work. */
export interface PageParts {
  readonly workspace: Workspace;
  readonly router: Router;
  readonly tasks: Tasks;
  readonly notices: Notices;
}
