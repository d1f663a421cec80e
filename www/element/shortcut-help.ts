import { html } from "lit";
import { facts } from "../ui/blocks.ts";

const HELP: Readonly<Record<string, readonly (readonly [keys: string, effect: string])[]>> = {
  Anywhere: [
    ["/", "Search or filter"],
    ["[ ]", "Previous or next view"],
    ["1–9", "The view with that number"],
    ["b", "Open or close a second view"],
    ["g", "Go to the selection in the listing"],
    ["Esc", "Clear the selection"],
    ["?", "This help"],
  ],
  "In a list": [
    ["↑ ↓ PgUp PgDn Home End", "Move"],
    ["← →", "Step through the row's links"],
    ["Enter", "Select"],
  ],
  "In the listing": [
    ["↓", "From the search box to the rows"],
    ["n N", "Next or previous match"],
    ["f", "Fold or unfold here"],
    ["- +", "Fold or unfold all"],
    ["Shift+↑ Shift+↓", "Select a range"],
    ["Ctrl+A", "Select all"],
    ["Ctrl+C", "Copy the range as text"],
  ],
  "In a graph": [
    ["↑ ↓ ← →", "Move between nodes, or with Shift, pan"],
    ["Enter", "Select, or with Shift, open or follow"],
    ["e", "Show the node's hidden neighbours"],
    ["f", "Unfold or fold a long block"],
    ["+ - 0", "Zoom in, out, or to fit"],
  ],
};

const keyCaps = (keys: string) => keys.split(" ").map((key) => html`<kbd>${key}</kbd> `);

export const help = Object.entries(HELP).map(
  ([where, rows]) =>
    html`<section><h3>${where}</h3>${facts(rows.map(([keys, effect]) => [keyCaps(keys), effect]))}</section>`,
);
