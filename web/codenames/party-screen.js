import { Asker } from "../common/asker.js";
import { allow, button, buttonGrid, byId, copyButton, fill, make } from "../common/dom.js";
import { linkTo } from "../common/links.js";
import { newSeed, percent } from "../common/numbers.js";
import { drawStatus, faultOf } from "../common/remarks.js";
import { COLOURS } from "./colours.js";
import { colourButtons, lead, otherClues, ranking } from "./party-answer.js";
import { cardsOf, coloured, FRESH, laidOut, meantPicks, moved, PICK, questionOf, screen, UNKNOWN, withTypedClue } from "./party-game.js";

/** @typedef {import("./party-game.js").Reply} Reply */
/** @typedef {import("./party-game.js").State} State */
/** @typedef {{cards: string[], colours: string} & import("../common/remarks.js").Remarks} Layout */

/**
 * @param {HTMLElement[]} buttons
 * @param {State} state
 * @param {Reply | null} turn
 */
function drawCards(buttons, state, turn) {
  cardsOf(state).slice(0, buttons.length).forEach((word, card) => {
    const [colour, isPicked] = [state.colours[card], turn?.is_picked[card]];
    const chance = turn?.picks?.find((pick) => pick.word === word)?.chance;
    const isMeant = meantPicks(state, turn).some((pick) => pick.word === word) || turn?.clues?.[0]?.targets.includes(word) || state.turned === `${card}`;
    const note = isPicked ? `✓ ${COLOURS[colour] ?? ""}` : chance === undefined ? (COLOURS[colour] ?? "") : percent(chance);
    buttons[card].replaceChildren(make("bdi", "", word), " ", make("small", "", note));
    buttons[card].ariaLabel = [word, COLOURS[colour], isPicked && "picked", chance !== undefined && percent(chance)].filter(Boolean).join(" ");
    buttons[card].className = [colour in COLOURS && `team ${colour}`, isPicked && "picked", isMeant && "best"].filter(Boolean).join(" ");
    buttons[card].style.setProperty("--letters", String(Math.max(...word.split(" ").map((part) => part.length))));
  });
}

/** @param {import("../common/game.js").Game<State>} game */
export function start(game) {
  const buttons = buttonGrid(5, 5, pressCard);
  /** @type {Asker<Reply>} */
  const asker = new Asker(() => (draw(), playSubmitted()));
  /** The player's own clue, until it has been checked against the table. */
  let submitted = "";
  /** @type {Asker<Layout>} */
  const dealer = new Asker(() => {
    const layout = dealer.isBusy ? null : dealer.reply;
    if (!layout || layout.fault) return draw();
    dealer.ask(null);
    game.play(laidOut(game.now, layout));
    buttons[0].focus({ preventScroll: true });
  });

  /** @param {import("./party-game.js").Move} move */
  const play = (move) => game.play(moved(game.now, move));
  /** A clue that was only typed is played with the first pick, so that its ranking stays. */
  const picked = (/** @type {number} */ card) => moved(game.now.clue.trim() && !asker.reply?.illegal ? withTypedClue(game.now) : game.now, { pick: card });
  const startAnew = () => game.play(FRESH);

  /** @param {number} card */
  function pressCard(card) {
    const { brush, colours } = game.now;
    if (brush !== PICK) return paint(coloured(game.now, card, colours[card] === brush ? UNKNOWN : brush));
    if (asker.reply?.winner || asker.reply?.is_picked[card]) return;
    if (colours[card] === UNKNOWN) game.amend({ turned: game.now.turned === `${card}` ? "" : `${card}` });
    else game.play(picked(card));
  }

  /** @param {{colours: string}} key once it is whole, a tap picks again */
  const paint = ({ colours }) => game.play({ colours, turned: "", ...(game.now.colours.includes(UNKNOWN) && !colours.includes(UNKNOWN) && { brush: PICK }) });

  /** @type {(clue: {word: string, number: number}, label?: string) => HTMLElement} */
  function giver({ word, number }, label = `${word} ${number}`) {
    const give = button(label, () => game.play({ ...moved(game.now, { clue: { word, number } }), brush: PICK }));
    allow(give, !asker.isBusy);
    return give;
  }

  function playSubmitted() {
    if (asker.isBusy) return;
    const isAllowed = submitted !== "" && submitted === game.now.clue.trim() && !asker.reply?.illegal;
    submitted = "";
    if (isAllowed) game.play({ ...withTypedClue(game.now), brush: PICK });
  }

  function actions() {
    const [state, turn] = [game.now, asker.reply];
    const card = Number(state.turned);
    if (!state.cards || state.editing || !turn?.turn) return [];
    if (state.turned) return colourButtons((colour) => game.play({ ...coloured(state, card, colour), ...picked(card) }));
    if (turn.winner) return [button("Play again", startAnew, "main")];
    const pass = button(state.moves === FRESH.moves ? `Let ${COLOURS[turn.turn === "r" ? "b" : "r"]} start` : "End the turn", () => play("pass"), turn.given ? "main" : "");
    if (turn.clues?.length) return [Object.assign(giver(turn.clues[0], "Give this clue"), { className: "main" }), pass];
    const isColouring = state.brush !== PICK && state.colours.includes(UNKNOWN);
    return [isColouring && button("The rest are neutral", () => paint({ colours: state.colours.replaceAll(UNKNOWN, "n") })), pass];
  }

  function draw() {
    const [state, turn] = [game.now, asker.reply];
    const isLaidOut = state.cards !== "" && !state.editing;
    const illegal = isLaidOut && turn?.illegal ? [faultOf(turn.illegal)] : [];
    drawStatus(byId("codenames"), isLaidOut ? asker : dealer, isLaidOut ? { clue: ["Clue"] } : { line: ["Line"] }, illegal);
    byId("laying-out").hidden = isLaidOut;
    byId("table").hidden = byId("table-tools").hidden = !isLaidOut;
    byId("share-key").hidden = state.colours.includes(UNKNOWN);
    fill(byId("ranking"), ...ranking(turn));
    fill(byId("party-answer"), ...lead(state, turn));
    fill(byId("party-actions"), ...actions());
    fill(byId("other-clues"), ...otherClues(state, turn, giver));
    byId("score").textContent = turn?.turn && !state.colours.includes(UNKNOWN) ? `Left: ${turn.red_left} red, ${turn.blue_left} blue` : "";
    drawCards(buttons, state, turn);
  }

  byId("cards").append(...buttons);
  byId("lay-out").onclick = () => (game.now.typed.trim() ? dealer.ask({ route: "page/cards", parts: { input: game.now.typed } }) : byId("typed-cards").focus());
  byId("deal").onclick = () => dealer.ask({ route: "page/cards", options: { seed: newSeed() }, parts: { input: "" } });
  byId("new-party").onclick = startAnew;
  byId("own-clue").onsubmit = (event) => {
    event.preventDefault();
    submitted = game.now.clue.trim();
    playSubmitted();
  };
  byId("edit-cards").onclick = () => game.play({ editing: "true", typed: cardsOf(game.now).join(", ") });
  byId("share-key").append(copyButton("Copy a link with the secret key", () => new URL(linkTo(screen, game.now), location.href).href));
  game.watch((change) => {
    dealer.ask(null);
    asker.ask(questionOf(game.now), change);
  });
}
