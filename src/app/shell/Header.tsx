import { BookA, Moon, Presentation, Sun } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { addressOf, useAddress } from '../state/address.ts';
import { room } from '../state/room.ts';
import { changeSetting, useSetting } from '../state/settings.ts';
import { toggleTheme, useTheme } from '../state/theme.ts';
import { IconButton } from '../ui/buttons.tsx';
import { Link } from '../ui/Link.tsx';
import { dialogOnDemand } from '../ui/on-demand.tsx';
import { GROUPS } from './views.ts';

const GlossaryDialog = dialogOnDemand('Glossary', () => import('../glossary/GlossaryDialog.tsx'));

export function Header(): ReactElement {
  const { view } = useAddress();
  const present = useSetting(room.present);
  const dark = useTheme((theme) => theme.dark);
  const [glossary, showGlossary] = useState(false);
  const linkTo = (id: string, name: string): ReactElement => (
    <Link key={id} to={addressOf(id)} aria-current={id === view ? 'page' : undefined}>
      {name}
    </Link>
  );
  return (
    <header className="header">
      <span className="brand">
        <img src="./icon.svg" alt="" />
        <span>BKT Playground</span>
      </span>
      <nav aria-label="Views">
        {Object.entries(GROUPS).map(([group, views]) => (
          <fieldset key={group} aria-label={group}>
            <span aria-hidden="true">{group}</span>
            {views.map(({ id, name }) => linkTo(id, name))}
          </fieldset>
        ))}
      </nav>
      <div className="header-tools">
        {linkTo('about', 'About')}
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
      {glossary && <GlossaryDialog onClose={() => showGlossary(false)} />}
    </header>
  );
}
