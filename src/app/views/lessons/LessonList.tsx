import { ArrowRight, Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { EXERCISE_SCRIPT } from '../../lessons/class-plan.ts';
import { admit } from '../../lessons/homework/lesson-data.ts';
import { OpenLessonButton } from '../../lessons/homework/OpenLessonButton.tsx';
import { LESSONS } from '../../lessons/library.ts';
import { openAssignment, stepAddress } from '../../lessons/navigation.ts';
import { forgetAll, unshelve, useProgress, type Progress } from '../../lessons/progress.ts';
import { assignmentScript, lessonScript, type Script } from '../../lessons/script.ts';
import type { Address } from '../../state/address.ts';
import { room } from '../../state/room.ts';
import { useSetting } from '../../state/settings.ts';
import { ConfirmButton } from '../../ui/ConfirmButton.tsx';
import { count } from '../../ui/format.ts';
import { Link } from '../../ui/Link.tsx';
import { StartClass } from './StartClass.tsx';

const LISTED = [...LESSONS].map(([id, lesson], at) => ({
  ...lesson,
  number: at + 1,
  script: lessonScript(id, lesson),
}));

const PARTS = [
  { name: 'The first hour', lessons: LISTED.slice(0, 4) },
  { name: 'Looking closer', lessons: LISTED.slice(4, 7) },
  { name: 'Choosing a model and its skills', lessons: LISTED.slice(7, 10) },
  { name: 'Running a tutor', lessons: LISTED.slice(10) },
];

const isUnderWay = (progress?: Progress): progress is Progress =>
  progress !== undefined && !progress.finished && progress.step > 1;

/** An assignment opens at its cover, and a lesson where it was left. */
function entryTo(script: Script, progress?: Progress): Address {
  const step = isUnderWay(progress) ? Math.min(progress.step, script.steps.length) : 1;
  if (script.assignment) return stepAddress(script, 0, script.steps[0].scene);
  return stepAddress(script, step, script.steps[step - 1].scene);
}

function LessonCard(props: {
  readonly script: Script;
  readonly summary?: string;
  readonly size: string;
  readonly number?: number;
}): ReactElement {
  const { script, summary, size, number } = props;
  const progress = useProgress(({ lessons }) => lessons[script.id]);
  const presenting = useSetting(room.present);
  const finished = progress?.finished ?? false;
  const standing = isUnderWay(progress) ? `Step ${progress.step} of ${script.steps.length}` : size;
  return (
    <Link
      className="card lesson-card"
      data-finished={finished}
      to={entryTo(script, presenting ? undefined : progress)}
    >
      <h3>
        {number && <span className="lesson-number">{number}</span>} {script.title}
      </h3>
      <p>{summary}</p>
      <span className="lesson-standing">
        {finished && <Check />} {finished ? 'Finished' : standing}
      </span>
    </Link>
  );
}

function Homework(): ReactElement {
  const { shelf, lessons } = useProgress();
  const scripts = shelf.map(({ id, assignment }) => assignmentScript(id, assignment));
  return (
    <section className="stack lesson-part" aria-label="Homework">
      <h2>Homework</h2>
      <ul className="lesson-cards">
        {[...scripts.toReversed(), EXERCISE_SCRIPT].map((script) => (
          <li key={script.id}>
            <LessonCard
              script={script}
              summary={script.assignment?.summary}
              size={count(script.questions.length, 'question')}
            />
            {script !== EXERCISE_SCRIPT && (
              <ConfirmButton
                className="button quiet small"
                question={`Remove “${script.title}”?`}
                loss="The lesson and any answers to it are removed from this browser."
                yes="Remove it"
                onConfirm={() => unshelve(script.id)}
              >
                Remove<span className="visually-hidden"> {script.title}</span>
              </ConfirmButton>
            )}
          </li>
        ))}
      </ul>
      <div className="row">
        {(shelf.length > 0 || Object.values(lessons).some(Boolean)) && (
          <ConfirmButton
            question="Clear your progress from this computer?"
            loss="This removes every name, answer, prediction and opened assignment that this browser has kept. Hand-ins that were saved are not affected."
            yes="Clear it"
            onConfirm={forgetAll}
          >
            Clear my progress
          </ConfirmButton>
        )}
      </div>
    </section>
  );
}

export function LessonList(): ReactElement {
  const progress = useProgress(({ lessons }) => lessons);
  const presenting = useSetting(room.present);
  const assigned = useProgress(({ shelf }) => shelf.length > 0);
  const unfinished = LISTED.filter(({ script }) => !progress[script.id]?.finished);
  const next = unfinished.find(({ script }) => isUnderWay(progress[script.id])) ?? unfinished.at(0);
  const done = LISTED.length - unfinished.length;
  const fresh = done === 0 && !isUnderWay(next && progress[next.script.id]);
  return (
    <>
      <div className="lesson-list-lead">
        <p>
          {done > 0
            ? `You have finished ${done} of ${LISTED.length} lessons.`
            : 'Predict, try it, and read why. The lessons need no background.'}
        </p>
        {presenting && <StartClass />}
        {!presenting && next && (
          <Link className="button primary" to={entryTo(next.script, progress[next.script.id])}>
            {fresh ? 'Start' : 'Go on'} with lesson {next.number} <ArrowRight />
          </Link>
        )}
        <OpenLessonButton
          label="Open a lesson file"
          onOpen={(file) => openAssignment(admit(file))}
        />
      </div>
      {assigned && <Homework />}
      {PARTS.map(({ name, lessons }) => (
        <section key={name} className="stack lesson-part" aria-label={name}>
          <h2>{name}</h2>
          <ol className="lesson-cards lesson-list" start={lessons[0].number}>
            {lessons.map(({ script, summary, minutes, number }) => (
              <li key={script.id}>
                <LessonCard {...{ script, summary, number }} size={`${minutes} minutes`} />
              </li>
            ))}
          </ol>
        </section>
      ))}
      {!assigned && <Homework />}
    </>
  );
}
