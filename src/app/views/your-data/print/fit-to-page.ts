/** What A4 and US Letter both have inside their margins, in CSS pixels, with a little to spare. */
const PAGE = { width: 700, height: 940 };
/** Smaller type would be hard to read. */
const SCALES = [1, 0.95, 0.9, 0.85, 0.8, 0.75];

/**
 * Finds the largest scale at which a sheet goes on one page, for the print styles to apply. Its
 * `.optional` part is left out if that is the only way.
 */
export function fitToPage(sheet: HTMLElement | null): void {
  if (!sheet) return;
  const scaleFor = (brief: boolean): number | undefined => {
    sheet.toggleAttribute('data-brief', brief);
    return SCALES.find((scale) => {
      sheet.style.cssText = `width: ${PAGE.width / scale}px; padding: 0`;
      return sheet.offsetHeight * scale <= PAGE.height;
    });
  };
  const scale = scaleFor(false) ?? scaleFor(true) ?? Math.min(...SCALES);
  sheet.style.cssText = `--scale: ${scale}`;
}
