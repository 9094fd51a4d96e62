/**
 * Never rounded to a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  return `${chance > 0 && chance < 1 ? Math.min(Math.max(100 * chance, 0.1), 99.9).toFixed(1) : 100 * chance}%`;
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export const newSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);
