import { useMemo, type ReactElement } from 'react';
import type { SideBySide } from '../../../core/analysis/xu-mostow/side-by-side.ts';
import type { Work } from '../../../worker/job.ts';
import { useSetting, useSettings } from '../../state/settings.ts';
import { useJob } from '../../state/use-job.ts';
import { Group, Results } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Presets } from '../../ui/Presets.tsx';
import { settings } from './settings.ts';
import { ClassTally, SkillLines } from './SkillLines.tsx';

const { mostSkills, a, learn, guess, slip, seed, student } = settings;
const TRACED = { mostSkills, a, learn, guess, slip, seed };
const STEPS = 20;

const PRESETS = [
  { label: 'Shared steps and ability', values: { mostSkills: mostSkills.default, a: a.default } },
  { label: 'Ability alone', values: { mostSkills: 1, a: a.default } },
  { label: 'Neither: plain KT', values: { mostSkills: 1, a: a.min } },
];

export function OneStudentControls(): ReactElement {
  return (
    <>
      <Presets settings={settings} presets={PRESETS} />
      <Control of={student} />
      <Group title="What links the skills">
        <Control of={mostSkills} />
        <Control of={a} />
      </Group>
      <Group title="Every skill and step">
        {[learn, guess, slip, seed].map((setting) => (
          <Control key={setting.key} of={setting} />
        ))}
      </Group>
    </>
  );
}

export function OneStudent(): ReactElement {
  const values = useSettings(TRACED);
  const shown = useSetting(student);
  const job = useJob(
    useMemo(
      (): Work<SideBySide> => (runner) =>
        runner.run('traceSideBySide', { ...values, students: student.max, steps: STEPS }),
      [values],
    ),
  );
  return (
    <>
      <JobStatus job={job} doing="Tracing">
        <strong>HOT-DINA</strong> is knowledge tracing for several skills at once. A step needs all
        of its skills, and abler students start out knowing more.
      </JobStatus>
      {job.value && (
        <Results stale={job.stale}>
          <SkillLines traced={job.value} student={shown - 1} />
          <ClassTally traced={job.value} />
        </Results>
      )}
    </>
  );
}
