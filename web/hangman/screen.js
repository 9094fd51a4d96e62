import { Asker, askOnce, messageOf } from "../common/asker.js";
import { allow, button, byId, fill, find, isolated, onFile } from "../common/dom.js";
import { Files } from "../common/files.js";
import { counted } from "../common/numbers.js";
import { drawStatus, faultOf, remarkOf } from "../common/remarks.js";
import { copyOf } from "../common/store.js";
import { evidence, lead } from "./answer.js";
import { answered, BLANK, chosen, FRESH, lengthened, NOTHING_PLACED, placedTiles, questionOf, retyped, shortened, toggled } from "./game.js";
import { drawKeys, drawTiles } from "./tiles.js";

/** @typedef {import("./game.js").Reply} Reply */

/** @param {import("../common/game.js").Game<import("./game.js").State>} game */
export function start(game) {
  /** @type {import("../common/remarks.js").Wording} */
  const wording = {
    lives: ["Lives"],
    missed: ["Missed letters"],
    encoding: ["Encoding"],
    words: ["Word list"],
    "language=tr": ["Turkish letters", () => game.play({ language: "tr" })],
  };
  /** @type {Asker<Reply>} */
  const asker = new Asker(draw);
  const lists = new Files("words", () => ask("amendment"));
  /** A list that could not be read is tried again when the encoding changes. @type {File | null} */
  let refusedList = null;

  const current = () => (asker.isBusy ? null : asker.reply);
  const letterNow = () => game.now.letter || (asker.reply?.end ? "" : (asker.reply?.hint?.guess ?? ""));

  /** @param {number} tile */
  function pressTile(tile) {
    const position = current();
    if (!position) return;
    const cell = position.cells[tile];
    if (cell !== BLANK && cell !== letterNow()) game.amend(chosen(position, cell));
    else if (letterNow()) game.amend(toggled(game.now, tile));
  }

  /** @param {import("../common/game.js").Change} change */
  function ask(change) {
    const words = game.now.list === "own" ? lists.get(game.now.file) : null;
    if (words !== undefined) asker.ask(questionOf(game.now, words), change);
  }

  function startAnew() {
    game.play({ pattern: "", missed: "", ...NOTHING_PLACED });
    byId("pattern").focus();
  }

  function drawAction() {
    const [position, letter] = [current(), letterNow()];
    const answer = button(game.now.placed ? "Done" : "Not there", () => position && game.play(answered(game.now, position, letter)), "main");
    allow(answer, position !== null);
    fill(byId("hangman-action"), letter ? answer : asker.reply?.end && button("Play again", startAnew, "main"));
    fill(byId("hangman-how"), ...(letter ? ["Tap each tile that has ", isolated(letter), "."] : []));
  }

  function drawList() {
    const ownList = lists.get(game.now.file);
    const isOwn = game.now.list === "own" && Boolean(ownList);
    Object.assign(find("#own-list", HTMLOptionElement), { hidden: !ownList, disabled: !ownList, text: `Yours: ${ownList?.name ?? ""}` });
    byId("list-options").hidden = !isOwn && !refusedList;
    const size = current()?.list_length;
    fill(byId("list-in-use"), "Words from ", isOwn && ownList ? isolated(ownList.name) : "the built-in English list", size ? ` (${counted(size, "word")}). ` : ". ");
    if (isOwn) byId("list-in-use").append(button("Use the built-in list", () => game.play({ list: FRESH.list }), "inline"));
  }

  function draw() {
    const position = asker.reply;
    drawStatus(byId("hangman"), asker, wording);
    fill(byId("hangman-answer"), ...lead(position, letterNow()));
    fill(byId("hangman-evidence"), ...evidence(position));
    drawAction();
    drawList();
    allow(byId("longer"), Boolean(current()?.cells.length));
    allow(byId("shorter"), current()?.cells.at(-1) === BLANK);
    byId("letters").hidden = !position?.cells.length;
    if (!position) return;
    drawTiles(byId("tiles"), position, { letter: letterNow(), tiles: placedTiles(game.now) }, pressTile);
    drawKeys(byId("keys"), position, letterNow(), asker.isBusy ? null : (letter) => game.amend(letter === game.now.letter ? NOTHING_PLACED : chosen(position, letter)));
  }

  /**
   * The list in use is replaced only by one that can be read.
   * @param {File} file
   * @param {string} encoding that of an earlier list says nothing of this one
   */
  async function offerList(file, encoding = "") {
    const status = byId("list-status");
    fill(status, "Reading the list…");
    try {
      const list = await copyOf(file);
      /** @type {Reply} */
      const { fault } = await (await askOnce(questionOf({ ...game.now, pattern: "", encoding, language: "" }, list))).json();
      refusedList = fault && list;
      fill(status, fault && remarkOf(fault, "fault", { ...wording, line: [`${list.name}, line`] }));
      if (fault) return drawList();
      game.play({ list: "own", file: await lists.add(list), encoding, language: "", ...NOTHING_PLACED });
    } catch (fault) {
      fill(status, faultOf(messageOf(fault)));
    }
  }

  /** @type {(id: string, change: (position: Reply) => Partial<typeof FRESH>) => void} */
  const onPress = (id, change) => byId(id).addEventListener("click", () => asker.reply && game.play(change(asker.reply)));
  onPress("longer", lengthened);
  onPress("shorter", shortened);
  byId("new-word").onclick = startAnew;
  const [pattern, encoding, other] = ["#pattern", "#encoding", "#other-letter"].map((id) => find(id, HTMLInputElement));
  pattern.oninput = () => game.type("pattern", pattern.value, retyped(game.now, asker.reply, pattern.value));
  // The list in use keeps its own encoding while another is tried.
  encoding.oninput = () => refusedList || game.type("encoding", encoding.value);
  encoding.onchange = () => refusedList && offerList(refusedList, encoding.value);
  other.oninput = () => {
    const letter = other.value.normalize().toLowerCase().match(/\p{L}/u)?.[0];
    if (!letter || !asker.reply) return;
    other.value = "";
    game.amend(chosen(asker.reply, letter));
  };
  onFile(find("#words", HTMLInputElement), offerList);
  game.watch((change) => {
    if (change === "move") fill(byId("list-status"));
    // What was being placed was about the word as it stood.
    if (change === "typing" && (game.now.letter || game.now.placed)) game.amend(NOTHING_PLACED);
    ask(change);
  });
}
