import "../element/index.ts";
import { sharedStyles } from "../ui/styles.ts";
import { define } from "../ui/widget.ts";
import { Page } from "./page.ts";
import { adoptStyles, pageStyles, sidebarStyles } from "./styles.ts";

// A frame cannot see the theme of the site around it, so that site names it in the URL.
const theme = new URLSearchParams(location.search).get("theme");
if (theme === "light" || theme === "dark") document.documentElement.setAttribute("theme", theme);

adoptStyles(...sharedStyles, pageStyles, sidebarStyles);
define("spirv-page", Page);
