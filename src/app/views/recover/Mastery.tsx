import { useMemo, type ReactElement } from 'react';
import { connectedSkills, type QMatrix } from '../../../core/data/qmatrix.ts';
import { MAX_JOINT_SKILLS } from '../../../core/models/cdm/base/structure.ts';
import type { Model } from '../../../core/models/base/model.ts';
import { Figures } from '../../plot/Figure.tsx';
import { useMayChange } from '../../state/access.ts';
import { changeSetting, useSetting } from '../../state/settings.ts';
import { useJob } from '../../state/use-job.ts';
import { Results } from '../../ui/containers.tsx';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { PickInput } from '../../ui/PickInput.tsx';
import { ErrorTable } from './ErrorTable.tsx';
import { inferMastery, pathsOf, pathsShown, type Inferred } from './mastery-work.ts';
import { MasteryMap } from './MasteryMap.tsx';
import { settings } from './settings.ts';
import { StudentPath } from './StudentPath.tsx';
import type { Recovery } from './work.ts';

/** The skill that is unknown at the most answers, and so has the most to show. */
function slowestSkill({ data, knowledge }: Inferred): number {
  const { skills } = data.q;
  const known = skills.map(() => 0);
  knowledge.forEach((state, cell) => (known[cell % skills.length] += state));
  return known.indexOf(Math.min(...known));
}

function Pictures({ inferred }: { readonly inferred: Inferred }): ReactElement {
  const { data } = inferred;
  const { skills } = data.q;
  const pickedSkill = useSetting(settings.skill);
  const pickedStudent = useSetting(settings.student);
  const mayChange = useMayChange();
  const slowest = useMemo(() => slowestSkill(inferred), [inferred]);
  const skill = skills.includes(pickedSkill) ? skills.indexOf(pickedSkill) : slowest;
  const paths = useMemo(
    () => pathsOf(inferred, skill).toSorted((x, y) => x.truly - y.truly || x.inferred - y.inferred),
    [inferred, skill],
  );
  const path =
    paths.find(({ student }) => data.students[student] === pickedStudent) ??
    paths[Math.floor(0.85 * paths.length)];
  const listed = new Set([...pathsShown(paths), path].map(({ student }) => student));
  return (
    <>
      <MasteryMap
        paths={paths}
        skill={skills[skill]}
        students={data.students}
        controls={<PickInput of={settings.skill} choices={skills} value={skills[skill]} />}
        onStudent={(name) => mayChange(settings.student) && changeSetting(settings.student, name)}
      />
      <StudentPath
        inferred={inferred}
        skill={skill}
        path={path}
        paths={paths}
        controls={
          <PickInput
            of={settings.student}
            choices={data.students.filter((_, student) => listed.has(student))}
            value={data.students[path.student]}
          />
        }
      />
    </>
  );
}

interface Props {
  readonly model: Model;
  readonly q: QMatrix;
  /** Absent until there is a finished fit for the present settings. */
  readonly recovery?: Recovery;
}

/** True against inferred mastery, and the errors of the fit. */
export function Mastery({ model, q, recovery }: Props): ReactElement {
  const tooLinked =
    model.tracks === 'skills' &&
    connectedSkills(q).some((group) => group.length > MAX_JOINT_SKILLS);
  const job = useJob(
    useMemo(() => (recovery && !tooLinked ? inferMastery(recovery) : null), [recovery, tooLinked]),
  );
  if (tooLinked) {
    return (
      <Notice>
        Mastery is inferred exactly, which is possible for at most {MAX_JOINT_SKILLS} skills that
        are linked by shared steps. Unlink some in the Q-matrix to see it.
      </Notice>
    );
  }
  const { value, stale, status } = job;
  const quiet = status === 'idle' || status === 'done' || (status === 'running' && value);
  return (
    <>
      {!quiet && <JobStatus job={job} doing="Inferring mastery" />}
      {value && (
        <Results stale={stale}>
          <Figures>
            <Pictures inferred={value} />
            <ErrorTable inferred={value} />
          </Figures>
        </Results>
      )}
    </>
  );
}
