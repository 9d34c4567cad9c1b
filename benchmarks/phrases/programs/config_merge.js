import fs from 'node:fs';
import path from 'node:path';

const DEFAULTS = { port: 3000, debug: false, plugins: [] };
const PLACEHOLDER = /\$\{(\w+)\}/g;

function isPlain(value) {
  return value !== null && typeof value === 'object' && !Array.isArray(value);
}

/**
 * Merges source into a copy of target.
 */
export function merge(target, source) {
  const result = { ...target };
  for (const [key, value] of Object.entries(source)) {
    if (key === '__proto__') continue;
    if (isPlain(value) && isPlain(result[key])) {
      result[key] = merge(result[key], value);
    } else if (Array.isArray(value)) {
      result[key] = [...(result[key] ?? []), ...value];
    } else {
      result[key] = value;
    }
  }
  return result;
}

function expand(text, env) {
  return text.replace(PLACEHOLDER, (whole, name) => env[name] || whole);
}

export function loadConfig(dir, env = process.env) {
  if (!fs.existsSync(dir)) return DEFAULTS;
  const files = fs.readdirSync(dir)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => path.join(dir, name));
  let config = DEFAULTS;
  files.forEach((file) => {
    const text = expand(fs.readFileSync(file, 'utf8'), env);
    try {
      config = merge(config, JSON.parse(text));
    } catch (error) {
      console.warn(`Skipping ${file}: ${error.message}`);
    }
  });
  // ports below 1024 need root
  if (config.port < 1024 || config.port > 65535) {
    throw new RangeError('bad port ' + config.port);
  }
  return Object.freeze(config);
}
