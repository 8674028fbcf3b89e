import { BookA, Moon, Presentation, Sun } from 'lucide-react';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { addressOf, useAddress } from '../state/address.ts';
import { room } from '../state/room.ts';
import { changeSetting, useSetting } from '../state/settings.ts';
import { toggleTheme, useTheme } from '../state/theme.ts';
import { IconButton } from '../ui/buttons.tsx';
import { Link } from '../ui/Link.tsx';
import { VIEWS } from './views.ts';

const GlossaryDialog = lazy(() => import('../glossary/GlossaryDialog.tsx'));

export function Header(): ReactElement {
  const { view } = useAddress();
  const present = useSetting(room.present);
  const dark = useTheme((theme) => theme.dark);
  const [glossary, showGlossary] = useState(false);
  return (
    <header className="header">
      <span className="brand">
        <img src="./icon.svg" alt="" />
        <span>BKT Playground</span>
      </span>
      <nav aria-label="Views">
        {VIEWS.map(({ id, name }) => (
          <Link key={id} to={addressOf(id)} aria-current={id === view ? 'page' : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      <div className="header-tools">
        <IconButton label="Glossary" onClick={() => showGlossary(true)}>
          <BookA />
        </IconButton>
        <IconButton
          title="Presenter mode: large type, and steps by arrow keys"
          label="Presenter mode"
          aria-pressed={present}
          onClick={() => changeSetting(room.present, !present)}
        >
          <Presentation />
        </IconButton>
        <IconButton
          title="Light or dark"
          label="Dark theme"
          aria-pressed={dark}
          onClick={toggleTheme}
        >
          {dark ? <Sun /> : <Moon />}
        </IconButton>
      </div>
      <Suspense>{glossary && <GlossaryDialog onClose={() => showGlossary(false)} />}</Suspense>
    </header>
  );
}
