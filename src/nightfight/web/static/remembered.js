// What a browser keeps for all its tabs. One that forbids storage keeps it for each tab alone.

const here = new Map();

export function remembered(key) {
  try {
    return localStorage.getItem(`nightfight-${key}`) ?? here.get(key);
  } catch {
    return here.get(key);
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`nightfight-${key}`, value);
  } catch {
    here.set(key, value);
  }
  return value;
}
