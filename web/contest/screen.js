// A contest's input, pasted as it is. Three views have this tab.

import { Asker } from "../common/asker.js";
import { byId, copyButton, fill, find, make, onFile } from "../common/dom.js";
import { counted } from "../common/numbers.js";
import { drawStatus, requoted } from "../common/remarks.js";

/** @typedef {{cases: number, output: string, explanation: string, explained_cases: number} & import("../common/remarks.js").Remarks} Reply */

/** @type {Record<string, string>} */
const FORMATS = {
  ships: "Is one miss enough to find seven tetrominoes? Each case is a width and a height, then rows of . (not shot), o (miss) and x (hit).",
  codenames: "Which clue wins each board at once? The input is the number of words, the words, the number of boards, and five rows for each.",
  glyphs: "Which hieroglyphs does each picture hold? Each case is a height and a width, then rows of hexadecimal digits. 0 0 ends the input.",
};

/** @param {import("../common/game.js").Game<{text: string}>} game */
export function start(game) {
  const [screen, format] = [byId(game.id), FORMATS[game.id.replace("-contest", "")]];
  screen.append(find("#contest", HTMLTemplateElement).content.cloneNode(true));
  const part = (/** @type {string} */ name) => find(`.${name}`, HTMLElement, screen);
  const copy = copyButton("Copy the output", () => asker.reply?.output ?? "");
  part("output").after(copy);
  /** @type {Asker<Reply>} */
  const asker = new Asker(() => {
    const { reply } = asker;
    drawStatus(screen, asker, { line: ["Line"] });
    const headline = reply ? `${counted(reply.cases, "case")} solved` : "Paste the input";
    fill(part("answer"), make("p", "headline", headline), !reply && make("p", "", format));
    part("output").hidden = !reply?.output;
    copy.hidden = !reply?.output;
    part("output").textContent = reply?.output ?? "";
    part("more").hidden = !reply?.explanation;
    part("explanation").textContent = requoted(reply?.explanation ?? "");
    find("h2", HTMLElement, screen).textContent = reply && reply.explained_cases < reply.cases ? `Why, for the first ${reply.explained_cases}` : "Why";
  });
  onFile(find("[type=file]", HTMLInputElement, screen), async (file) => game.play({ text: await file.text() }));
  part("clear").onclick = () => game.play({ text: "" });
  game.watch((change) => asker.ask(game.now.text.trim() ? { route: `page/${screen.id}`, parts: { input: game.now.text } } : null, change));
}
