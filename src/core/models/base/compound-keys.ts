/** The `of` of a value that belongs to several names at once, such as a skill and an item. */

const SEPARATOR = ' | ';

/** Bars are doubled, so that no name can pass for two. */
export function joinNames(names: readonly string[]): string {
  return names.map((name) => name.replaceAll('|', '||')).join(SEPARATOR);
}

export function splitNames(key: string): string[] {
  return key.split(SEPARATOR).map((name) => name.replaceAll('||', '|'));
}

/** For one of a skill's items, item pairs or groups. The class's name is kept as it is. */
export function classKey(skill: string, className: string): string {
  return joinNames([skill]) + SEPARATOR + className;
}

export function splitClassKey(key: string): { skill: string; class: string } | undefined {
  const at = key.indexOf(SEPARATOR);
  if (at < 0) return undefined;
  return { skill: splitNames(key)[0], class: key.slice(at + SEPARATOR.length) };
}

/** The class of an answer to `item` that follows one to `previous`, within one skill. */
export function pairClass(previous: string | undefined, item: string): string {
  return previous === undefined ? 'first' : `${previous} → ${item}`;
}

/** A class table's "c | a=1 | b=0" as "c, given a and not b". Any other key is left as it is. */
export function keyInWords(key: string): string {
  const [skill, ...given] = splitNames(key);
  if (given.length === 0 || !given.every((name) => /=[01]$/.test(name))) return key;
  const states = given.map((name) => `${name.endsWith('0') ? 'not ' : ''}${name.slice(0, -2)}`);
  return `${skill}, given ${states.join(' and ')}`;
}
