import { switchesOfVersion1 } from '../../../core/files/parameter-formats.ts';
import type { Project, Results } from '../../../core/files/project.ts';
import { encodeSettings, readSettings } from '../../state/settings.ts';
import { withChanges } from '../../state/address.ts';
import { upgradeVersion1 } from '../../state/upgrade.ts';
import { settings } from './settings.ts';

/** The key holds the fit's settings, so it changes as they do. */
function upgradeResults({ key, fit, ...rest }: Results): Results {
  const { model } = fit;
  const [, before, chosen = '{}', after] = /^(.*?"switches":)(\{.*?\})(.*)$/s.exec(key) ?? [];
  const switches = switchesOfVersion1(model, settings.switches.decode(chosen));
  return {
    ...rest,
    key: `${before}${JSON.stringify(switches)}${after}`,
    fit: { ...fit, switches: switchesOfVersion1(model, fit.switches) },
  };
}

/** A project's settings and results, with what they meant in its version written out. */
export function upgradeProject(
  project: Project & { readonly version: number },
): Pick<Project, 'settings' | 'results'> {
  if (project.version > 1) return project;
  // Every file was taken for practice.
  const params = upgradeVersion1(
    'your-data',
    new Map(Object.entries({ as: 'practice', ...project.settings })),
  );
  const { model, switches } = readSettings(settings, params);
  const changes = encodeSettings(settings, { switches: switchesOfVersion1(model, switches) });
  return {
    settings: Object.fromEntries(withChanges(params, changes)),
    results: project.results && upgradeResults(project.results),
  };
}
