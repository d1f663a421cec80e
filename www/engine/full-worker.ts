import * as full from "./full.ts";
import { serve } from "./host.ts";

serve(full);
