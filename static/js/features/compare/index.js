/** Comparing up to four runs: their curves on one chart, and their stages side by side. */
import { mountCard } from "playground/features/compare/card.js";
import { followPins } from "playground/features/compare/runs.js";
import { mountTiles } from "playground/features/compare/tiles.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords } from "playground/ui/words.js";

export { comparisonFigure } from "playground/features/compare/figure.js";

export async function mountCompare() {
  await Promise.all([loadWords("compare"), loadStyle("compare")]);
  followPins();
  mountTiles();
  mountCard();
}
