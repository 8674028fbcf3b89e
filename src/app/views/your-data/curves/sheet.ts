const [ACROSS, HEADING, CAPTION] = [5, 24, 40];

function escaped(text: string): string {
  return new XMLSerializer().serializeToString(document.createTextNode(text));
}

/** The small curves as one SVG file: their key, and then each under its name and its flags. */
export async function sheetOf(
  grid: HTMLElement | null,
  width: number,
  height: number,
): Promise<string> {
  const { standaloneSvg } = await import('../../../plot/export.ts');
  const figure = grid?.closest('figure') ?? document.body;
  const key = [...figure.querySelectorAll('.curve-key i')].map(
    (mark) =>
      `<tspan dx="12" fill="${getComputedStyle(mark).backgroundColor}">■</tspan>${escaped(mark.parentNode?.textContent ?? '')}`,
  );
  const panels = [...(grid?.children ?? [])].map((panel, at) => {
    const [drawing] = panel.getElementsByTagName('svg');
    const lines = [...panel.querySelectorAll('strong, .flags')].map((part, row) => {
      const text = [...part.childNodes].map((node) => node.textContent).join(', ');
      const size = Math.min(11, (1.8 * width) / text.length);
      return `<text x="4" y="${16 + 14 * row}" font-size="${size}">${escaped(text)}</text>`;
    });
    const [x, y] = [(at % ACROSS) * width, HEADING + Math.floor(at / ACROSS) * (height + CAPTION)];
    const scale = width / drawing.getBoundingClientRect().width;
    return `<g transform="translate(${x} ${y})">${lines.join('')}<g transform="translate(0 ${CAPTION - 4}) scale(${scale})">${standaloneSvg(drawing)}</g></g>`;
  });
  const { color, backgroundColor } = getComputedStyle(figure);
  const size = `width="${ACROSS * width}" height="${HEADING + Math.ceil(panels.length / ACROSS) * (height + CAPTION)}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" fill="${color}" style="background:${backgroundColor}"><text x="4" y="16" font-size="11">Error rate at each try${key.join('')}</text>${panels.join('')}</svg>`;
}
