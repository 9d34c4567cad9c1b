// Levenshtein distance by dynamic programming, and a tiny spell checker.
const assert = require('assert');

const COSTS = { insert: 1, remove: 1, replace: 1 };
const WORDS = ['graph', 'grape', 'giraffe', 'tree', 'three', 'queue'];

/**
 * @param {string} source the word as typed
 * @param {string} target a dictionary word
 * @returns {number} the fewest edits between them
 */
function distance(source, target) {
  const rows = source.length + 1;
  const cols = target.length + 1;
  const grid = Array.from({ length: rows }, () => new Array(cols).fill(0));
  for (let r = 1; r < rows; r++) grid[r][0] = r * COSTS.remove;
  for (let c = 1; c < cols; c++) grid[0][c] = c * COSTS.insert;

  for (let r = 1; r < rows; r++) {
    for (let c = 1; c < cols; c++) {
      const same = source[r - 1] === target[c - 1];
      grid[r][c] = Math.min(
        grid[r - 1][c] + COSTS.remove,
        grid[r][c - 1] + COSTS.insert,
        grid[r - 1][c - 1] + (same ? 0 : COSTS.replace)
      );
    }
  }
  return grid[rows - 1][cols - 1];
}

function suggest(typed, limit = 2) {
  if (typeof typed !== 'string') {
    throw new TypeError('expected a word');
  }
  const lower = typed.trim().toLowerCase();
  if (WORDS.includes(lower)) return [];
  return WORDS
    .map(word => ({ word, score: distance(lower, word) }))
    .filter(entry => entry.score <= limit)
    .sort((x, y) => x.score - y.score)
    .map(entry => entry.word);
}

if (require.main === module) {
  assert.strictEqual(distance('kitten', 'sitting'), 3);
  assert.strictEqual(distance('', 'abc'), 3);
  // TODO: count swapped letters as one edit
  console.log(suggest('grahp').join(', '));
}

module.exports = { distance, suggest };
