import { Dices, Pause, Play } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import type { Watched } from '../../../core/analysis/tutor/scenario.ts';
import { SEED_RULE } from '../../../core/math/random.ts';
import { Figure } from '../../plot/Figure.tsx';
import { changeSetting } from '../../state/settings.ts';
import { Card, Stats } from '../../ui/containers.tsx';
import { Lockable } from '../../ui/Control.tsx';
import { count, sentences } from '../../ui/format.ts';
import { Action } from '../trace/Action.tsx';
import { ClassRows, ENDINGS, endingOf, type Ending } from './ClassRows.tsx';
import { ruleOf } from './requests.ts';
import { settings, type TabProps } from './settings.ts';
import { Studied, type Found } from './Studied.tsx';
import { classStudy } from './studies.ts';
import { TutorNotes } from './TutorNotes.tsx';
import { MEASURES, problems, ruleName, share } from './wording.ts';

const MILLISECONDS = { problem: 600, whole: 12_000 };

function ClassFigure({ values, members }: TabProps & Pick<Watched, 'members'>): ReactElement {
  const longest = Math.max(...members.map(({ answers }) => answers.length));
  const [{ at, playing }, setPlayback] = useState({ at: Infinity, playing: false });
  const shown = Math.min(at, longest);
  useEffect(() => {
    if (!playing) return undefined;
    const going = at + 1 < longest;
    const timer = setTimeout(
      () => setPlayback({ at: going ? at + 1 : Infinity, playing: going }),
      Math.min(MILLISECONDS.problem, MILLISECONDS.whole / longest),
    );
    return () => clearTimeout(timer);
  }, [at, playing, longest]);

  const done = members.filter(({ answers }) => answers.length <= shown);
  const ending = (kind: Ending): number =>
    done.filter((member) => endingOf(member) === kind).length;
  const extra = members.flatMap(({ answers, known }) =>
    answers.filter((_, t) => t < shown && known[t]),
  );
  const sentence = sentences(
    `${shown < longest ? `After ${count(shown, 'problem')}` : 'In all'}, the rule has stopped ${ending('mastered') || 'none'} of these ${members.length} students with the skill, and ${ending('early') || 'none'} too early.`,
    ending('unfinished') > 0 && `Another ${ending('unfinished')} never finished.`,
    `They did ${count(extra.length, 'problem')} on a skill that they already knew.`,
  );
  return (
    <Figure
      id="tutor-class"
      wide
      title={`A class that stops at ${ruleName(ruleOf(values))}`}
      sentence={sentence}
      controls={
        <div className="row toolbar">
          <Action
            shortcut="G"
            className="primary play"
            onClick={() => setPlayback({ at: shown < longest ? shown : 0, playing: !playing })}
          >
            {playing ? <Pause /> : <Play />} {playing ? 'Pause' : 'Play'}
          </Action>
          <Lockable of={settings.seed}>
            <Action
              shortcut="N"
              onClick={() => changeSetting(settings.seed, (values.seed + 1) % SEED_RULE.max)}
            >
              <Dices /> New class
            </Action>
          </Lockable>
        </div>
      }
      table={() => ({
        columns: ['Student', 'Answers (1 is right)', 'Problems', MEASURES.overPractice, 'Ending'],
        rows: members.map((member, n) => [
          n + 1,
          member.answers.join(' '),
          member.answers.length,
          member.known.slice(0, -1).filter(Boolean).length,
          ENDINGS[endingOf(member)],
        ]),
      })}
    >
      <ClassRows members={members} shown={shown} label={sentence} />
    </Figure>
  );
}

function ClassResults({ found, values }: Found<Watched>): ReactElement {
  const { members, outcome, tutor } = found;
  return (
    <>
      <ClassFigure values={values} members={members} />
      <Card id="tutor-outcome" title="Over all such students">
        <Stats
          stats={[
            { label: MEASURES.problems, value: problems(outcome.problems), note: 'on average' },
            {
              label: MEASURES.tooEarly,
              value: share(outcome.tooEarly),
              note: 'without the skill',
            },
            {
              label: MEASURES.overPractice,
              value: problems(outcome.overPractice),
              note: 'problems each',
            },
            {
              label: MEASURES.unfinished,
              value: share(outcome.unfinished),
              note: `within ${count(values.most, 'problem')}`,
            },
          ]}
        />
        <TutorNotes values={values} tutor={tutor} />
      </Card>
    </>
  );
}

export function WatchClass({ values }: TabProps): ReactElement {
  return (
    <Studied values={values} study={classStudy} doing="Tutoring the class" Show={ClassResults} />
  );
}
