import './styles/index.css';
import './configure-zod.ts';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { followBrowser } from './state/address.ts';
import { followTheme } from './state/theme.ts';

followBrowser();
followTheme();

// Safari before 17 and Firefox before 125 have no popovers.
if (!('popover' in HTMLElement.prototype)) void import('@oddbird/popover-polyfill');
if (CSS.supports('selector(:has(a))') && 'toSorted' in Array.prototype)
  document.querySelector('#unsupported')?.remove();

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
