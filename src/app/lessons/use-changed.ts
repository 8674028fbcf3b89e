import { useAddress, type Address } from '../state/address.ts';
import { differences, useShownTable, type Setting } from '../state/settings.ts';

/** The settings in which the view differs from a scene. It is undefined in another view. */
export function useChanged(scene: Address, incidentalToo = false): Setting[] | undefined {
  const { view, params } = useAddress();
  const table = useShownTable();
  if (view !== scene.view) return undefined;
  const changed = differences(Object.values(table), scene.params, params);
  return changed.filter(({ incidental }) => incidentalToo || !incidental);
}
