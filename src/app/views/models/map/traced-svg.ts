/** Part of the page as an SVG file of plain boxes and words, each where the browser laid it out. */

const SVG = 'http://www.w3.org/2000/svg';
const MARGIN = 8;

export function tracedSvg(root: HTMLElement): string {
  const svg = document.createElementNS(SVG, 'svg');
  const add = (tag: string, attributes: Record<string, string | number>): Element => {
    const shape = svg.appendChild(document.createElementNS(SVG, tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    return shape;
  };
  const frame = root.getBoundingClientRect();
  const [x, y] = [frame.x - MARGIN, frame.y - MARGIN];
  const [width, height] = [frame.width + 2 * MARGIN, frame.height + 2 * MARGIN];
  svg.setAttribute('viewBox', [x, y, width, height].join(' '));
  svg.setAttribute('width', String(width));
  svg.setAttribute('height', String(height));
  const paper = getComputedStyle(root.closest('figure') ?? root).backgroundColor;
  add('rect', { x, y, width, height, fill: paper });

  for (const element of root.querySelectorAll('*')) {
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    add('rect', {
      x: box.x,
      y: box.y,
      width: box.width,
      height: box.height,
      rx: parseFloat(style.borderRadius),
      fill: style.backgroundColor,
      stroke: style.borderColor,
      'stroke-width': parseFloat(style.borderWidth),
    });
    for (const node of element.childNodes) {
      if (!(node instanceof Text)) continue;
      for (const { 0: word, index } of node.data.matchAll(/[^\s-]+-?/g)) {
        const range = document.createRange();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        const place = range.getBoundingClientRect();
        add('text', {
          x: place.x,
          y: place.y + place.height / 2,
          // The file may be opened with another font.
          textLength: place.width,
          lengthAdjust: 'spacingAndGlyphs',
          'dominant-baseline': 'central',
          fill: style.color,
          style: `font: ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`,
        }).textContent = word;
      }
    }
  }
  return new XMLSerializer().serializeToString(svg);
}
