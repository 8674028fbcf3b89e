import type { ReactNode } from 'react';
import { Notice } from '../ui/Notice.tsx';

const LOOPBACK = /^(.+\.)?localhost$|^127(\.\d+){3}$|^\[::1?\]$|^0\.0\.0\.0$/;

/** Goes with any link to hand out, since one to this computer opens on no other. */
export function LocalNotice(): ReactNode {
  if (!LOOPBACK.test(location.hostname)) return null;
  return (
    <Notice>
      This link opens only on this computer. For the room, start the page with{' '}
      <code>npm start -- --host</code> and open the address that it prints.
    </Notice>
  );
}
