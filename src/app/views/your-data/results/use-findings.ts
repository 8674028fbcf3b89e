import { useMemo } from 'react';
import type { Assessment } from '../../../../core/analysis/report/assess.ts';
import { findingsOf, type Findings } from '../../../../core/analysis/report/findings.ts';
import { useSetting } from '../../../state/settings.ts';
import { settings } from '../settings.ts';
import type { Finished } from '../work.ts';

export interface ResultProps {
  readonly analysis: Finished;
}

/** A class, with its verdicts at the chosen threshold. */
export interface Judged {
  readonly assessment: Assessment;
  readonly findings: Findings;
  readonly names: readonly string[];
}

export interface JudgedProps extends ResultProps {
  readonly judged: Judged;
}

/** Undefined for a model that tracks no mastery. */
export function useJudged(analysis: Finished | undefined): Judged | undefined {
  const threshold = useSetting(settings.threshold);
  const [assessment, names] = [analysis?.assessment, analysis?.source.data.students];
  return useMemo(
    () =>
      names && assessment?.skills.length
        ? { assessment, names, findings: findingsOf(assessment, threshold) }
        : undefined,
    [assessment, names, threshold],
  );
}
