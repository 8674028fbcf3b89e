/** Points the learner to parts of the view by their ids, so that no view need know of lessons. */
import { useEffect } from 'react';

/** Calls `show` on the part that `selector` finds, whenever the view draws a new one. */
function follow(selector: string, show: (part: Element) => () => void): () => void {
  let found: Element | null = null;
  let undo: (() => void) | undefined;
  const look = (): void => {
    if (found?.isConnected) return;
    found = document.querySelector(selector);
    if (found) undo = show(found);
  };
  const observer = new MutationObserver(look);
  observer.observe(document.body, { childList: true, subtree: true });
  look();
  return () => {
    observer.disconnect();
    undo?.();
  };
}

/** Leaves a figure that is wholly on screen where it is, and takes any other to the top. */
function bringOnScreen(figure: Element): void {
  const before = scrollY;
  figure.scrollIntoView({ block: 'nearest' });
  if (scrollY !== before) figure.scrollIntoView({ block: 'start' });
}

/** Signs that the learner is looking round the view, which then stays where they put it. */
const TAKING_OVER = ['wheel', 'pointerdown', 'keydown'];

/** Outlines a figure and brings it on screen. `alone` covers the others, which could give an answer away. */
export function useSpotlight(id: string | undefined, alone: boolean): void {
  useEffect(() => {
    if (!id) return undefined;
    return follow(`[data-figure="${CSS.escape(id)}"]`, (figure) => {
      const results = figure.closest('.view-results');
      figure.setAttribute('data-spotlight', '');
      results?.toggleAttribute('data-covered', alone);
      // Results that arrive above the figure would push it off the screen.
      const observer = new ResizeObserver(() => bringOnScreen(figure));
      observer.observe(results ?? figure);
      const listening = new AbortController();
      const release = (event: Event): void => {
        if (event.target instanceof Element && event.target.closest('.lesson')) return;
        if (!event.defaultPrevented) observer.disconnect();
      };
      for (const type of TAKING_OVER) addEventListener(type, release, { signal: listening.signal });
      return () => {
        listening.abort();
        observer.disconnect();
        figure.removeAttribute('data-spotlight');
        results?.removeAttribute('data-covered');
      };
    });
  }, [id, alone]);
}

/** Opens a folded group of controls and brings it on screen. */
export function useUnfolded(id: string | undefined): void {
  useEffect(() => {
    if (id === undefined) return undefined;
    return follow(`[data-fold="${id}"]`, (fold) => {
      const toggle = document.querySelector<HTMLElement>('.controls-toggle');
      const press = (ifExpanded: string): void => {
        if (toggle?.ariaExpanded === ifExpanded) toggle.click();
      };
      press('false');
      fold.setAttribute('open', '');
      // The fold's contents are drawn a moment after it opens.
      const timer = setTimeout(() => fold.scrollIntoView({ block: 'nearest' }), 100);
      return () => {
        clearTimeout(timer);
        press('true');
      };
    });
  }, [id]);
}

/** Scrolls to the end of a figure that is taller than the screen. Returns whether the page moved. */
export function showRestOfFigure(): boolean {
  const before = scrollY;
  const bottom = document.querySelector('[data-spotlight]')?.getBoundingClientRect().bottom ?? 0;
  if (bottom > innerHeight + 1) scrollBy(0, Math.min(bottom - innerHeight + 1, 0.8 * innerHeight));
  return scrollY !== before;
}
