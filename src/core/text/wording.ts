/** `1 student`, `1,200 students`. */
export function count(value: number, noun: string, plural = `${noun}s`): string {
  // The first number that a process formats by locale takes 10 ms.
  const isSmall = Number.isInteger(value) && Math.abs(value) < 1000;
  return `${isSmall ? value : value.toLocaleString('en')} ${value === 1 ? noun : plural}`;
}

/** Text cut to at most `most` code units, and never through an emoji's pair of them. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, '')}…` : text;
}

/** A long text loses its middle, since names often differ only at their ends. */
export function quoted(text: string): string {
  if (text.length <= 60) return `"${text}"`;
  return `"${shortened(text, 36)}${text.slice(-24).replace(/^\p{Cs}/u, '')}"`;
}

/** The first few names in quotes, and how many more there are. */
export function quotedList(names: readonly string[], most = 3): string {
  const shown = names.slice(0, most).map(quoted).join(', ');
  const more = names.length - most;
  return more > 0 ? `${shown} and ${more.toLocaleString('en')} more` : shown;
}

/** Compares names as people order them, "step2" before "step10", and alike in every locale. */
export function naturalOrder(names: readonly string[]): number[] {
  const keys = names.map((name) =>
    name
      .toLowerCase()
      .replace(/\d+/g, (digits) => `0${String.fromCharCode(digits.length)}${digits}`),
  );
  const compare = (x: string, y: string): number => (x < y ? -1 : x > y ? 1 : 0);
  return names
    .map((_, i) => i)
    .toSorted((i, j) => compare(keys[i], keys[j]) || compare(names[i], names[j]));
}
