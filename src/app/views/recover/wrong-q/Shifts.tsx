import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { quotedList } from '../../../../core/text/wording.ts';
import { ACCENT, TRUTH_MARKER, WRONG } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import { axis, errorBars } from '../../../plot/traces.ts';
import { count, decimal, sentences } from '../../../ui/format.ts';
import { nameOf, type Misled, type Shift } from './work.ts';

const MOST_ROWS = 8;
/** A value with a longer name, such as one of a class table's, is drawn only if it bends. */
const LONGEST_NAME = 24;

function sentenceOf({ shifts, lost, wrongCells }: Misled): string {
  if (wrongCells === 0) return 'The fit has the true Q-matrix. Change a cell to mislead it.';
  const bent = shifts.filter((shift) => shift.bent);
  const [most] = bent;
  return sentences(
    most
      ? `${bent.length} of ${count(shifts.length, 'estimate')} ${bent.length === 1 ? 'bends' : 'bend'} away from the truth by more than chance. The clearest is the ${nameOf(most)}: ${decimal(most.wrong.estimate)} against a true ${decimal(most.wrong.truth)}.`
      : 'No estimate bends by more than chance. A larger class may show one.',
    lost.length > 0 && `There is now no estimate for ${quotedList(lost)}.`,
  );
}

/** The estimates that the wrong Q-matrix moves most clearly, of those on the scale of the first. */
export function Shifts({ misled }: { readonly misled: Misled }): ReactElement {
  const plot = useMemo(() => {
    const isChance = (shift?: Shift): boolean => shift?.spec.scale === 'probability';
    const chances = isChance(misled.shifts[0]);
    const shown = misled.shifts
      .filter((shift) => isChance(shift) === chances)
      .filter((shift, at) => shift.bent || at === 0 || nameOf(shift).length <= LONGEST_NAME)
      .slice(0, MOST_ROWS);
    const text = shown.map(nameOf);
    const rows = (offset: number): Partial<Data> => ({
      mode: 'markers',
      y: shown.map((_, row) => row + offset),
      text,
      hovertemplate: '%{text}: %{x:.3f}',
    });
    const fitted = (side: 'right' | 'wrong'): Data => {
      const values = shown.map((shift) => shift[side]);
      const x = values.map(({ estimate }) => estimate);
      const [name, color, symbol, offset] =
        side === 'right'
          ? ['True Q-matrix', ACCENT, 'circle', -0.17]
          : ['Wrong Q-matrix', WRONG, 'square', 0.17];
      return {
        ...rows(offset),
        name,
        x,
        marker: { color, symbol },
        error_x: errorBars(x, values, color),
      } as Data;
    };
    const truth = {
      ...rows(0),
      name: 'Truth',
      x: shown.map(({ right }) => right.truth),
      marker: TRUTH_MARKER,
    } as Data;
    return {
      traces: [truth, fitted('right'), fitted('wrong')],
      layout: {
        xaxis: axis('Estimate and 95% interval'),
        yaxis: axis('Parameter', {
          tickvals: shown.map((_, row) => row),
          ticktext: text.map((name) => name.replace(/(.{12,24}) (?=.{8})/g, '$1\n')),
          range: [shown.length - 0.5, -0.5],
          automargin: true,
          zeroline: false,
        }),
      },
    };
  }, [misled]);
  return (
    <Plot
      {...plot}
      id="bent-estimates"
      title="Which estimates bend?"
      height={22}
      sentence={sentenceOf(misled)}
      table={() => ({
        columns: ['Parameter', 'Truth', 'With the true Q-matrix', 'With the wrong one', 'Bent'],
        rows: misled.shifts.map((shift) => {
          const { right, wrong, bent } = shift;
          return [nameOf(shift), right.truth, right.estimate, wrong.estimate, bent ? 'yes' : 'no'];
        }),
      })}
    />
  );
}
