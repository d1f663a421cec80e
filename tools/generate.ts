// `npm run generate`: rewrites the generated files from the packages that environment.yml pins.
import { generate } from "./lib/generators.ts";
import { requireTools } from "./setup/index.ts";
import { GENERATOR_TOOLS, khronosPrefix } from "./setup/tools.ts";

requireTools(GENERATOR_TOOLS);
generate(khronosPrefix());
