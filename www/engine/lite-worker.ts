import { serve } from "./host.ts";
import * as lite from "./lite.ts";

serve(lite);
