import { useState, type ReactElement } from 'react';
import { formatAddress, MAX_LINK_LENGTH, useAddress, withChanges } from '../state/address.ts';
import { MAX_PROMPT_LENGTH, room, teacher } from '../state/room.ts';
import { encodeSettings, useSettings, type Settings } from '../state/settings.ts';
import { ChoiceInput } from '../ui/ChoiceInput.tsx';
import { Fold } from '../ui/containers.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { CopyField } from '../ui/CopyField.tsx';
import { count } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import { QrCode } from './QrCode.tsx';
import './share.css';

const ACCESS = [
  { value: 'open', label: 'Open' },
  { value: 'lock', label: 'Lock' },
  { value: 'hide', label: 'Hide' },
] as const;

interface Props {
  readonly settings: Settings;
  readonly onClose: () => void;
}

/** Makes a link to the current view. What the instructor chooses here changes only that link. */
export default function ShareDialog({ settings, onClose }: Props): ReactElement {
  const { view, params } = useAddress();
  const [draft, setDraft] = useState(useSettings(teacher));

  const linkFor = (embed: boolean): string => {
    const changes = encodeSettings({ ...teacher, ...room }, { ...draft, embed, present: false });
    const hash = formatAddress({ view, params: withChanges(params, changes) });
    return new URL(hash, location.href).href;
  };
  const embedded = linkFor(true).replaceAll('&', '&amp;');

  const accessOf = (key: string): (typeof ACCESS)[number]['value'] =>
    (['hide', 'lock'] as const).find((kind) => draft[kind].includes(key)) ?? 'open';
  const setAccess = (key: string, access: string): void => {
    const listFor = (kind: 'hide' | 'lock'): string[] => [
      ...draft[kind].filter((other) => other !== key),
      ...(access === kind ? [key] : []),
    ];
    setDraft({ ...draft, hide: listFor('hide'), lock: listFor('lock') });
  };

  return (
    <Dialog title="Share this view" onClose={onClose}>
      <div className="share-main">
        <div className="stack">
          <p className="muted">
            The link holds every setting and the seed, so everyone sees the same numbers. It never
            holds uploaded data.
          </p>
          {new URL(linkFor(true)).hash.length > MAX_LINK_LENGTH && (
            <Notice tone="error">
              This link is longer than {count(MAX_LINK_LENGTH, 'character')}, so it will open with
              the defaults. Shorten the names or the prompt.
            </Notice>
          )}
          <CopyField label="Link" text={linkFor(false)} />
          <CopyField
            label="Embed code"
            text={`<iframe src="${embedded}" title="BKT Playground" width="100%" height="720"></iframe>`}
          />
          <label className="text-input">
            A prompt for your students
            <textarea
              rows={2}
              maxLength={MAX_PROMPT_LENGTH}
              value={draft.prompt}
              onChange={({ target }) => setDraft({ ...draft, prompt: target.value })}
            />
          </label>
        </div>
        <QrCode text={linkFor(false)} />
      </div>
      <Fold title="Lock or hide controls">
        <div className="share-access">
          {Object.values(settings).map(({ key, label }) => (
            <ChoiceInput
              key={key}
              label={label}
              choices={ACCESS}
              value={accessOf(key)}
              onChange={(access) => setAccess(key, access)}
            />
          ))}
        </div>
      </Fold>
    </Dialog>
  );
}
