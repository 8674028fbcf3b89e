import type { ReactElement } from 'react';
import { findModel, modelFrom } from '../../../../core/models/catalogue.ts';
import {
  EVERYTHING,
  FACTORS,
  type Dependencies,
  type Factor,
} from '../../../../core/models/base/dependencies.ts';
import type { Model } from '../../../../core/models/base/model.ts';
import {
  BY_SKILL,
  hasTrait,
  isRecipeId,
  KT_PARAMETERS,
  readRecipe,
  spellRecipe,
} from '../../../../core/models/base/recipe.ts';
import { QUANTITIES } from '../../../../core/inference/specs.ts';
import { Chip } from '../../../ui/buttons.tsx';
import { Group } from '../../../ui/containers.tsx';
import { Lockable } from '../../../ui/Control.tsx';
import { FlagInput } from '../../../ui/FlagInput.tsx';
import { openCard, usePosition } from '../map/position.ts';
import { settings } from '../settings.ts';

const STARTS = [
  { id: 'kt', label: 'Plain KT', dependencies: BY_SKILL },
  { id: 'bkt-plus', label: 'Everything (BKT+)', dependencies: EVERYTHING },
];

function dependenciesOf({ id }: Model): Dependencies | undefined {
  if (!isRecipeId(id)) return STARTS.find((start) => start.id === id)?.dependencies;
  const recipe = readRecipe(id);
  return 'time' in recipe ? undefined : recipe;
}

/** With every value by skill and nothing more, the builder is back at KT itself. */
const modelOf = (dependencies: Dependencies): Model =>
  spellRecipe(dependencies) === spellRecipe(BY_SKILL) ? findModel('kt') : modelFrom(dependencies);

function Grid({ chosen }: { readonly chosen: Dependencies }): ReactElement {
  const change = (to: Partial<Dependencies>): void => openCard(modelOf({ ...chosen, ...to }));
  const toggled = (own: readonly Factor[], factor: Factor): Factor[] =>
    FACTORS.filter((each) => own.includes(each) !== (each === factor));
  return (
    <>
      <table className="dependencies">
        <thead>
          <tr>
            <th scope="col">Varies by</th>
            {FACTORS.map((factor) => (
              <th key={factor} scope="col">
                {factor}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {KT_PARAMETERS.map((name) => {
            const { label, meaning } = QUANTITIES[name];
            const own = chosen[name];
            return (
              <tr key={name}>
                <th scope="row" title={meaning}>
                  {name === 'learn' || name === 'forget' ? (
                    <FlagInput
                      label={label}
                      value={Boolean(own)}
                      onChange={(on) => change({ [name]: on ? chosen.prior : undefined })}
                    />
                  ) : (
                    label
                  )}
                </th>
                {FACTORS.map((factor) => (
                  <td key={factor}>
                    <input
                      type="checkbox"
                      aria-label={`${label} by ${factor}`}
                      checked={own?.includes(factor) ?? false}
                      onChange={() => change({ [name]: toggled(own ?? [], factor) })}
                    />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {hasTrait(chosen) && (
        <FlagInput
          label="Proficiency drifts"
          help="A student’s hidden proficiency may change between answers, so recent ones count for more."
          value={Boolean(chosen.drift)}
          onChange={(drift) => change({ drift })}
        />
      )}
      <FlagInput
        label="A student’s history counts"
        help="Forgetting grows with the steps since a skill was last met, and an item that was met before is answered differently."
        value={Boolean(chosen.history)}
        onChange={(history) => change({ history })}
      />
    </>
  );
}

/** What each of KT's parameters depends on. */
export function DependencyInputs(): ReactElement {
  const { model } = usePosition();
  const chosen = model && dependenciesOf(model);
  return (
    <Group id="dependencies" title="What each parameter depends on">
      <Lockable of={settings.card}>
        {chosen ? (
          <Grid chosen={chosen} />
        ) : (
          <p className="muted">
            This is a choice within knowledge tracing. Start from one of these:
          </p>
        )}
        <div className="chips">
          {STARTS.map(({ id, label }) => (
            <Chip key={id} on={model?.id === id} onClick={() => openCard(findModel(id))}>
              {label}
            </Chip>
          ))}
        </div>
      </Lockable>
    </Group>
  );
}
