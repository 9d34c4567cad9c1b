const memo = { 1: 0 };

function len(n) {
  if (n in memo) return memo[n];
  const nx = n % 2 === 0 ? n / 2 : 3 * n + 1;
  memo[n] = 1 + len(nx);
  return memo[n];
}

function best(lim) {
  let b = 1, bl = 0;
  for (let k = 2; k <= lim; k++) {
    const l = len(k);
    if (l > bl) {
      b = k;
      bl = l;
    }
  }
  return [b, bl];
}

const [s, c] = best(10000);
console.log(`start ${s} takes ${c} steps`);
console.log("cached:", Object.keys(memo).length);
