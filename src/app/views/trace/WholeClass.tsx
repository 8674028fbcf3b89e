import type { ReactElement } from 'react';
import { mean } from 'simple-statistics';
import { Figures } from '../../plot/Figure.tsx';
import { playClass } from './class.ts';
import { ClassCurves } from './ClassCurves.tsx';
import { ClassGrid } from './ClassGrid.tsx';
import type { TabProps } from './settings.ts';
import { StateDiagram } from './StateDiagram.tsx';
import { PlayButtons } from './toolbars.tsx';
import { usePlayback } from './use-playback.ts';

export function WholeClass({ values }: TabProps): ReactElement {
  const playback = usePlayback(values.steps);
  const { shown } = playback;
  const members = playClass(values);
  return (
    <>
      <ClassGrid
        values={values}
        members={members}
        shown={shown}
        controls={<PlayButtons values={values} playback={playback} />}
      />
      <Figures>
        <ClassCurves values={values} members={members} shown={shown} />
        <StateDiagram
          values={values}
          answers={shown}
          belief={mean(members.map(({ beliefs }) => beliefs[shown]))}
        />
      </Figures>
    </>
  );
}
