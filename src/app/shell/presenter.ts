import { addressOf, goTo, useAddress } from '../state/address.ts';
import { takeCue } from './presenter-keys.ts';
import { VIEWS } from './views.ts';

/** Within this many pixels, a figure counts as being at the top of the screen already. */
const NEAR = 8;

function stepThroughFigures(by: number): boolean {
  const margin = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const end = document.documentElement.scrollHeight - innerHeight;
  const tops = [...document.querySelectorAll('.figure')].map(
    (figure) => scrollY + figure.getBoundingClientRect().top - margin,
  );
  const stops = [0, ...tops.filter((top) => top > tops[0]).map((top) => Math.min(top, end)), end];
  const stop =
    by > 0
      ? stops.find((top) => top > scrollY + NEAR)
      : stops.findLast((top) => top < scrollY - NEAR);
  if (stop !== undefined) scrollTo({ top: stop });
  return stop !== undefined;
}

function stepThroughTabs(by: number): boolean {
  const tabs = [...document.querySelectorAll<HTMLInputElement>('.view-head .tabs input:enabled')];
  const next: HTMLElement | undefined = tabs[tabs.findIndex(({ checked }) => checked) + by];
  next?.click();
  if (next) scrollTo(0, 0);
  return next !== undefined;
}

export function viewBeside(view: string, by: number): string | undefined {
  return VIEWS[VIEWS.findIndex(({ id }) => id === view) + by]?.id;
}

/** Forward takes the view's cues, such as Play. Then both ways go through figures, tabs and views. */
export function stepThroughViews(by: number): void {
  // A view that is still loading would be passed over.
  if (document.querySelector('.view-loading')) return;
  if ((by > 0 && takeCue()) || stepThroughFigures(by) || stepThroughTabs(by)) return;
  const next = viewBeside(useAddress.getState().view, by);
  if (next) goTo(addressOf(next));
}
