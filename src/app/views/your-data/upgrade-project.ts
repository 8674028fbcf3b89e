import type { Project } from '../../../core/data/project.ts';
import { upgradeVersion1 } from '../../state/upgrade.ts';

/** A project's settings and results, with what they meant in its version written out. */
export function upgradeProject(
  project: Project & { readonly version: number },
): Pick<Project, 'settings' | 'results'> {
  if (project.version > 1) return project;
  const params = upgradeVersion1('your-data', new Map(Object.entries(project.settings)));
  return { settings: Object.fromEntries(params), results: project.results };
}
