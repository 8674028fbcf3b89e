/** The view's settings, as they apply to the current data. */
import { useEffect, useMemo, useRef } from 'react';
import { settingsFor, usualModel } from '../../../core/analysis/report/fitting.ts';
import { findModel } from '../../../core/models/catalogue.ts';
import { kindFor } from '../../../core/models/base/time-points.ts';
import { useUpload } from '../../data/store.ts';
import { useSampling } from '../../mcmc/fields.ts';
import { useAddress } from '../../state/address.ts';
import { teacher } from '../../state/room.ts';
import {
  type Setting,
  changeSettings,
  readSettings,
  useSetting,
  useSettings,
} from '../../state/settings.ts';
import { fitSettingsOf } from './fit-settings.ts';
import { useNamesHidden } from './names.ts';
import { AUTOMATIC, OWN_KEYS, settings } from './settings.ts';
import type { Request } from './work.ts';

const { switches, mle, limits, seed, method, chains, burnIn, converge, draws, priors } = settings;
// Apart from the rest, so that moving the threshold or changing the tab starts no fit.
const FIT_SETTINGS = { switches, mle, limits, seed };
const SAMPLING = { method, chains, burnIn, converge, draws, priors };

const EXAMPLE_KINDS = { quiz: 'test', log: 'practice' } as const;
/** No item of an example needs several skills. */
const EXAMPLE_Q = { skillsOf: [] };

/** It keeps its identity until something changes that needs a new analysis. */
export function useRequest(): Request {
  const { upload, loaded } = useUpload();
  const example = useSetting(settings.example);
  const chosenKind = useSetting(settings.as);
  const chosenModel = useSetting(settings.model);
  const from = upload ?? example;
  const looks = upload?.reading.kind ?? EXAMPLE_KINDS[example];
  const usual = chosenModel === AUTOMATIC ? looks : kindFor(findModel(chosenModel), looks);
  const as = chosenKind === AUTOMATIC ? usual : chosenKind;
  const q = upload?.data.q ?? EXAMPLE_Q;
  const model = chosenModel === AUTOMATIC ? usualModel(as, q) : chosenModel;
  const values = useSettings(FIT_SETTINGS);
  const sampling = useSampling(SAMPLING, findModel(model));
  return useMemo(() => {
    const fitting = settingsFor(as, q, fitSettingsOf({ ...values, model }, sampling));
    return { from, as, loaded, fitting };
  }, [from, as, loaded, q, values, model, sampling]);
}

// Test or practice is a fact about one file, so the next is judged afresh, unless it is a project,
// which arrives saved. Old links and projects name KT only because it was the default for practice.
useUpload.subscribe(({ upload, unsaved }, before) => {
  const { view, params } = useAddress.getState();
  const replaced = upload?.request.file !== before.upload?.request.file && (unsaved || !upload);
  const { as, model } = readSettings(settings, params);
  if (view !== 'your-data' || !replaced || as === AUTOMATIC) return;
  const { lock, hide } = readSettings(teacher, params);
  const free = ({ key }: Setting): boolean => ![...lock, ...hide].includes(key);
  changeSettings(settings, {
    as: free(settings.as) ? AUTOMATIC : as,
    model: free(settings.model) && model === 'kt' ? AUTOMATIC : model,
  });
});

const SAVED_KEYS = OWN_KEYS.filter((key) => key !== settings.tab.key);

/** Marks the user's work as unsaved when a setting that a project holds is changed. */
export function useUnsavedSettings(): void {
  const upload = useUpload((store) => store.upload);
  const hidden = useNamesHidden();
  const values = useAddress(({ params }) =>
    JSON.stringify([hidden, ...SAVED_KEYS.map((key) => params.get(key))]),
  );
  const last = useRef({ upload, values });
  useEffect(() => {
    const changed = upload && upload === last.current.upload && values !== last.current.values;
    if (changed) useUpload.setState({ unsaved: true });
    last.current = { upload, values };
  }, [upload, values]);
}
