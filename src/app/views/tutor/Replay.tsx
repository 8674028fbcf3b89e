import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { FOLDS, type Replay as Replayed } from '../../../core/analysis/tutor/replay.ts';
import type { Dataset } from '../../../core/data/dataset.ts';
import { SEPARATE_Q } from '../../../core/data/qmatrix.ts';
import { wilsonInterval } from '../../../core/math/proportion.ts';
import { simulate } from '../../../core/models/simulate.ts';
import type { Rule } from '../../../core/models/stopping.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { useUpload } from '../../data/store.ts';
import { REFERENCE_LINE, series } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis, band } from '../../plot/traces.ts';
import { addressOf } from '../../state/address.ts';
import { changeSetting, useSetting } from '../../state/settings.ts';
import { useJob } from '../../state/use-job.ts';
import { Card, Fold, Group, Results, Stats } from '../../ui/containers.tsx';
import { Lockable } from '../../ui/Control.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { FlagInput } from '../../ui/FlagInput.tsx';
import { count, percent, whole } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Link } from '../../ui/Link.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { HandInputs, RuleControls } from './controls.tsx';
import { assumedOf, ruleOf } from './requests.ts';
import { settings, type TabProps } from './settings.ts';
import { DegenerateNotice } from './TutorNotes.tsx';
import { ruleName } from './wording.ts';

export function ReplayControls(): ReactElement {
  const rule = useSetting(settings.rule);
  const byHand = useSetting(settings.tutor) === 'hand';
  return (
    <>
      <RuleControls />
      {rule === 'threshold' && (
        <Group title="The tutor’s model">
          <Lockable of={settings.tutor}>
            <FlagInput
              label="Set its values by hand"
              help={`Otherwise each skill is fitted to the log. Students are dealt into ${FOLDS} groups, and each group is replayed with the fit to the others.`}
              value={byHand}
              onChange={(on) => changeSetting(settings.tutor, on ? 'hand' : 'true')}
            />
          </Lockable>
          {byHand && <HandInputs />}
        </Group>
      )}
    </>
  );
}

const example = (): Dataset =>
  simulate({ model: 'kt', q: SEPARATE_Q, students: 200, steps: 48, seed: 1 }).data;

const MOST_SHOWN = 15;
/** The curve ends where fewer than this share of its first answers are left. */
const LEAST_SHARE = 0.05;

function AfterPlot({ replay }: { readonly replay: Replayed }): ReactElement {
  const { after, answers, saved, keptRight } = replay;
  const shown = after
    .slice(0, MOST_SHOWN)
    .filter((point) => point.answers >= LEAST_SHARE * after[0].answers);
  const x = shown.map((_, t) => t + 1);
  const y = shown.map((point) => point.right / point.answers);
  const before = keptRight / (answers - saved);
  const { colour } = series(0);
  const traces: Data[] = [
    band(
      x,
      shown.map((point) => wilsonInterval(point.right, point.answers)),
      colour,
    ),
    {
      type: 'scatter',
      mode: 'lines+markers',
      name: 'After the stop',
      x,
      y,
      text: shown.map((point) => count(point.answers, 'answer')),
      line: { color: colour },
    },
    {
      type: 'scatter',
      mode: 'lines',
      name: 'All answers before it',
      x,
      y: x.map(() => before),
      line: REFERENCE_LINE,
    },
  ];
  return (
    <Plot
      id="replay-after"
      wide
      height={18}
      title="How those students then did"
      traces={traces}
      layout={{
        xaxis: axis('Answers after the rule would have stopped them', { dtick: 1 }),
        yaxis: axis('Right answers', { range: [0, 1.03], tickformat: '.0%' }),
      }}
      sentence={`The very next answer was right ${percent(y[0])} of the time${saved < answers ? `, against ${percent(before)} for the answers that the rule would have kept` : ''}.`}
    />
  );
}

function Findings({
  replay,
  rule,
}: {
  readonly replay: Replayed;
  readonly rule: Rule;
}): ReactElement {
  const { sequences, stopped, answers, saved, savedRight, skills } = replay;
  return (
    <>
      <Card id="replay" title={`If practice had stopped at ${ruleName(rule)}`}>
        <Stats
          stats={[
            {
              label: 'Practice saved',
              value: percent(saved / answers),
              note: `${whole(saved)} of ${count(answers, 'answer')}`,
            },
            {
              label: 'Right afterwards',
              value: percent(savedRight / saved),
              note: 'of the answers saved',
            },
            {
              label: 'Never met the rule',
              value: percent(1 - stopped / sequences),
              note: `${whole(sequences - stopped)} of ${count(sequences, 'student–skill pair')}`,
            },
          ]}
        />
        <Fold title="Skill by skill">
          <DataTable
            label="The replay, skill by skill"
            textColumns={1}
            columns={['Skill', 'Students', 'Met the rule', 'Answers', 'Saved', 'Right afterwards']}
            rows={skills
              .toSorted((x, y) => y.saved - x.saved)
              .map((s) => [
                s.skill,
                s.sequences,
                s.stopped,
                s.answers,
                s.saved,
                percent(s.savedRight / s.saved),
              ])}
          />
        </Fold>
      </Card>
      {saved > 0 ? (
        <AfterPlot replay={replay} />
      ) : (
        <Notice>
          Nobody answered again after meeting this rule, so it would have saved nothing.
        </Notice>
      )}
    </>
  );
}

export function Replay({ values }: TabProps): ReactElement {
  const upload = useUpload((store) => store.upload);
  const data = useMemo(() => upload?.data ?? example(), [upload]);
  const isTest = upload?.reading.kind === 'test';
  const modelled = values.rule === 'threshold';
  const fitted = modelled && values.tutor !== 'hand';
  const fit = useJob(
    useMemo(
      () =>
        fitted
          ? (runner: TaskRunner, report: (fraction: number) => void) =>
              runner.run('fitFolds', data, report)
          : null,
      [fitted, data],
    ),
  );
  const folds = fitted && !fit.stale ? fit.value : undefined;
  const waiting = fitted && !folds;
  const job = useJob(
    useMemo(() => {
      const [rule, tutor] = [ruleOf(values), folds ? undefined : assumedOf(values)];
      return waiting
        ? null
        : async (runner: TaskRunner) => ({
            rule,
            replay: await runner.run('replayFolds', { data, rule, tutor, folds }),
          });
    }, [values, data, folds, waiting]),
  );
  return (
    <>
      {waiting ? (
        <JobStatus job={fit} doing="Fitting each skill" />
      ) : (
        <JobStatus job={job} doing="Replaying">
          {upload ? (
            `Replayed on ${upload.name}.`
          ) : (
            <>
              This is a simulated log. Open your own in{' '}
              <Link to={addressOf('your-data')}>Your data</Link>, and come back.
            </>
          )}
        </JobStatus>
      )}
      {isTest && (
        <Notice tone="warning">
          {upload.name} looks like one test, whose answers have no order. A replay means something
          only for a log of practice.
        </Notice>
      )}
      {modelled && !fitted && <DegenerateNotice tutor={assumedOf(values)} />}
      <Results stale={job.stale}>{job.value && <Findings {...job.value} />}</Results>
      <Card id="replay-limits" title="What a replay cannot know">
        <ul>
          <li>
            Whether a student knew the skill. A later mistake may be a slip, and a later success a
            guess.
          </li>
          <li>
            How they would have done without the practice that followed. It may be why they kept the
            skill.
          </li>
          <li>
            What lies past the end of the log. If its own tutor moved students on, a stricter rule
            has no answers to replay, and the later answers come from those who struggled.
          </li>
        </ul>
      </Card>
    </>
  );
}
