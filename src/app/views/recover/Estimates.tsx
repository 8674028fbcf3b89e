import { useMemo, type ReactElement } from 'react';
import type { NewClassScores } from '../../../core/analysis/evaluation/recovery.ts';
import type { ParameterSpec } from '../../../core/inference/parameters.ts';
import { AccuracyByStep } from '../../plot/AccuracyByStep.tsx';
import { Figures } from '../../plot/Figure.tsx';
import { count, percent } from '../../ui/format.ts';
import { Misses } from './Misses.tsx';
import { TrueAgainstFitted } from './TrueAgainstFitted.tsx';
import type { Recovery } from './work.ts';

/** Probabilities share one plot, other chosen values a second, and the students' own a third. */
function groupByScale({ specs, recovered }: Recovery): ParameterSpec[][] {
  const scaleOf = (spec: ParameterSpec): number =>
    spec.drawn ? 2 : Number(spec.scale !== 'probability');
  const estimated = new Set(recovered.map((point) => point.name));
  return [0, 1, 2]
    .map((scale) => specs.filter((spec) => estimated.has(spec.name) && scaleOf(spec) === scale))
    .filter((group) => group.length > 0);
}

function Accuracy({ scores }: { readonly scores: NewClassScores }): ReactElement {
  const curves = useMemo(
    () =>
      [
        { name: 'Fitted', byStep: scores.fitted.byStep },
        { name: 'True parameters', byStep: scores.truth.byStep, role: 'truth' },
        { name: 'Majority class', byStep: scores.majority.byStep, role: 'baseline' },
      ] as const,
    [scores],
  );
  const [fitted, truth, majority] = [scores.fitted, scores.truth, scores.majority].map(
    ({ metrics }) => percent(metrics.accuracy, 1),
  );
  return (
    <AccuracyByStep
      curves={curves}
      height={24}
      sentence={`On ${count(scores.students, 'new student')} the fit predicts ${fitted} of answers, against ${truth} for the true parameters and ${majority} for always giving the commoner answer.`}
    />
  );
}

/** True against fitted values, and how well the fit predicts a new class. */
export function Estimates({ recovery }: { readonly recovery: Recovery }): ReactElement {
  const { recovered, scores } = recovery;
  const [first, ...rest] = useMemo(() => groupByScale(recovery), [recovery]);
  return (
    <>
      <Misses recovery={recovery} />
      <Figures>
        {first && <TrueAgainstFitted specs={first} recovered={recovered} />}
        {scores && <Accuracy scores={scores} />}
        {rest.map((specs) => (
          <TrueAgainstFitted key={specs[0].name} specs={specs} recovered={recovered} />
        ))}
      </Figures>
    </>
  );
}
