/**
 * Huffman coding (Information Theory, homework 2).
 * Frequent symbols get short codes and rare ones get long codes.
 * No code is a prefix of another, so decoding needs no separators.
 */
'use strict';

function tally(text) {
  const counts = new Map();
  for (const symbol of text) {
    counts.set(symbol, (counts.get(symbol) || 0) + 1);
  }
  return counts;
}

function buildTree(counts) {
  const forest = [...counts].map(([symbol, weight]) => ({ symbol, weight }));
  while (forest.length > 1) {
    forest.sort((a, b) => a.weight - b.weight);
    const [left, right] = forest.splice(0, 2);
    forest.push({ left, right, weight: left.weight + right.weight });
  }
  return forest[0];
}

function assignCodes(node, prefix = '', codes = {}) {
  if (node.symbol !== undefined) {
    codes[node.symbol] = prefix || '0'; // a lone symbol still needs a bit
  } else {
    assignCodes(node.left, prefix + '0', codes);
    assignCodes(node.right, prefix + '1', codes);
  }
  return codes;
}

function decode(bits, tree) {
  let node = tree;
  let result = '';
  for (const bit of bits) {
    node = bit === '0' ? node.left : node.right;
    if (node.symbol !== undefined) {
      result += node.symbol;
      node = tree;
    }
  }
  return result;
}

const message = 'abracadabra';
const tree = buildTree(tally(message));
const codes = assignCodes(tree);
const packed = [...message].map(ch => codes[ch]).join('');
console.assert(decode(packed, tree) === message, 'round trip failed');
console.log(`${packed.length} bits instead of ${message.length * 8}`);
