/** The switch with which cards take turns in a frame that is too small to show them together. */
import { button, fill, h, labelAll } from "playground/ui/dom.js";
import { loadWords } from "playground/ui/words.js";

/** @import { Card } from "playground/features/embed/plan.js" */

export class TurnSwitch {
  /** The card whose turn it is. @type {Card} */
  chosen = "stage";
  #offered = "";
  element = h("div", { id: "turns", class: "segments", role: "group", tLabel: "turns", hidden: true });

  /** @param {() => void} onChoice */
  constructor(onChoice) {
    this.onChoice = onChoice;
  }

  /**
   * Offers these turns, or none, and gives the cards of the present one.
   * @param {Card[][]} turns Each is named after its first card.
   */
  offer(turns) {
    const names = turns.map(([name]) => name);
    const at = Math.max(names.indexOf(this.chosen), 0);
    this.element.hidden = turns.length === 0;
    if (this.#offered !== names.join()) this.#fill(names);
    for (const [i, each] of [...this.element.children].entries()) each.ariaPressed = String(i === at);
    return turns.at(at);
  }

  /** @param {Card[]} names */
  async #fill(names) {
    this.#offered = names.join();
    /** @param {Card} name */
    const choose = (name) => {
      this.chosen = name;
      this.onChoice();
    };
    fill(
      this.element,
      names.map((name) => button(`turns.${name}`, () => choose(name))),
    );
    this.element.style.visibility = "hidden";
    await loadWords("embed");
    labelAll(document.body);
    this.element.style.visibility = "";
  }
}
