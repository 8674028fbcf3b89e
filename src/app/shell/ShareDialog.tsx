import type { ReactElement } from 'react';
import { create } from 'zustand';
import { linkTo, MAX_LINK_LENGTH, useAddress, withChanges } from '../state/address.ts';
import { DRAFT, MAX_PROMPT_LENGTH, room, teacher } from '../state/room.ts';
import {
  changeSettings,
  encodeSettings,
  useSettings,
  type Settings,
  type Values,
} from '../state/settings.ts';
import { ChoiceInput } from '../ui/ChoiceInput.tsx';
import { Fold } from '../ui/containers.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { CopyField } from '../ui/CopyField.tsx';
import { count } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import { LocalNotice } from './LocalNotice.tsx';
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

type Draft = Values<typeof teacher>;

/** By view. A draft outlasts the dialog, until a link with another prompt or other locks is opened. */
const useDrafts = create<Partial<Record<string, { draft: Draft; over: string }>>>(() => ({}));

/** Makes a link to the current view. What the instructor chooses here changes only that link. */
export default function ShareDialog({ settings, onClose }: Props): ReactElement {
  const { view, params } = useAddress();
  const given = useSettings(teacher);
  const { lesson } = useSettings(room);
  const over = JSON.stringify(given);
  const kept = useDrafts((drafts) => drafts[view]);
  const draft = kept?.over === over ? kept.draft : given;
  const setDraft = (next: Draft): void => useDrafts.setState({ [view]: { draft: next, over } });
  const write = (): void => {
    onClose();
    changeSettings(room, { lesson: DRAFT });
  };

  const linkFor = (embed: boolean): string => {
    const closed = lesson === DRAFT && { lesson: '', step: 1 };
    const values = { ...draft, ...closed, embed, present: false };
    const changes = encodeSettings({ ...teacher, ...room }, values);
    return linkTo({ view, params: withChanges(params, changes) });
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
      <LocalNotice />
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
      {!lesson && view !== 'lessons' && (
        <div className="row">
          <button type="button" className="button" onClick={write}>
            Write a lesson from here
          </button>
        </div>
      )}
    </Dialog>
  );
}
