/** Turns a view's plain description of a plot into what Plotly should be given. */

export interface Look {
  /** Turns a CSS colour into an `rgb()` that Plotly can read. */
  resolve(colour: string): string;
  /** How much thicker lines and larger markers and type are than usual. */
  readonly scale: number;
}

/** Plotly reads HTML in labels, so all text is escaped. A line break becomes its `<br>`. */
export function escapeText(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('\n', '<br>');
}

/** Breaks text into lines of at most `most` characters, between words where it can. */
export function wrapText(text: string, most: number): string {
  const line = new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, 'gu');
  return text.length > most ? (text.match(line) ?? []).join('\n') : text;
}

/** Written by the views themselves, and never from users' text. Names go in `text` or `customdata`. */
const TEMPLATES = new Set(['hovertemplate', 'texttemplate']);
const SIZES = new Set(['width', 'size', 'thickness']);
const SIZED = /^(line|marker|error_[xy]|\w*font)$/;
const COLOUR_KEYS = /color(scale)?$/;

export function prepare<Value>(value: Value, look: Look): Value {
  const walk = (node: unknown, key: string, parent: string): unknown => {
    if (typeof node === 'string') {
      if (COLOUR_KEYS.test(key)) return node.includes('var(') ? look.resolve(node) : node;
      return TEMPLATES.has(key) ? node : escapeText(node);
    }
    if (typeof node === 'number')
      return SIZES.has(key) && SIZED.test(parent) ? node * look.scale : node;
    if (Array.isArray(node)) return node.map((entry) => walk(entry, key, parent));
    if (typeof node !== 'object' || node === null || ArrayBuffer.isView(node)) return node;
    return Object.fromEntries(
      Object.entries(node).flatMap(([name, entry]) =>
        entry === undefined ? [] : [[name, walk(entry, name, key)]],
      ),
    );
  };
  return walk(value, '', '') as Value;
}
