/** @typedef {{strokes: string}} State */

/** An example, as an SVG path. @type {State} */
export const FRESH = { strokes: "M60 110a60 60 0 1 0 0-1zM260 50h120v130h-120zM260 115h120M450 60l100 110M70 230h300v80h-300zM170 230v80M270 230v80M450 310l50-90 50 90z" };

/** @type {import("../screens.js").Screen} */
export const screen = { id: "drawing", name: "Draw", fresh: FRESH, linked: [], load: () => import("./drawing-screen.js") };
