import { useMemo, type ReactElement } from 'react';
import { create } from 'zustand';
import { applyChange, canApply, type Change } from '../../../../core/analysis/skills/changes.ts';
import {
  improveSkills,
  SEARCH_FITS,
  type Improvement,
} from '../../../../core/analysis/skills/improve.ts';
import {
  chooseJudge,
  possibleJudges,
  type JudgeRequest,
} from '../../../../core/analysis/skills/judge.ts';
import { isForTests } from '../../../../core/analysis/skills/models.ts';
import {
  describeGain,
  describeJudge,
  describeReruns,
} from '../../../../core/analysis/skills/wording.ts';
import { settled } from '../../../../core/data/read/read-data.ts';
import { byColumn } from '../../../../core/data/read/same-rows.ts';
import { findModel } from '../../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import { quoted } from '../../../../core/text/wording.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob } from '../../../cost/consent.ts';
import { fitSeconds } from '../../../cost/estimate.ts';
import { editSkills, recordEdit } from '../../../data/skill-edits.ts';
import { uploadOf, useUpload, type Upload } from '../../../data/store.ts';
import { useMayChange } from '../../../state/access.ts';
import { changeSetting, useSetting } from '../../../state/settings.ts';
import { Card } from '../../../ui/containers.tsx';
import { count, sentences } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { AUTOMATIC, settings } from '../settings.ts';
import type { Errands } from '../use-errands.ts';
import { otherColumnsOf } from './scores.ts';

interface Found extends Improvement {
  readonly varying: readonly string[];
  /** The model that judged. */
  readonly judge: string;
}

/** The last search. It outlasts the edits that accept its suggestions, and a visit to another tab. */
interface Search {
  readonly source: Upload;
  readonly fitting: FitSettings;
  readonly judging: JudgeRequest;
  found?: Found;
}
const useSearch = create<{ readonly search?: Search }>(() => ({}));
useUpload.subscribe(({ upload, edits }, before) => {
  if (upload !== before.upload && !edits) useSearch.setState({ search: undefined });
});

function workOf(search: Search): Work<Found> {
  return async (runner, report) => {
    const { source, judging } = search;
    if (search.found) return search.found;
    const { factors, varying } = await otherColumnsOf(source, runner);
    const chosen = await chooseJudge(judging, runner);
    const known = { varying, judge: chosen.model };
    const found = await improveSkills(
      { ...chosen, data: source.data, factors },
      runner,
      (fraction, soFar) => report(fraction, { ...soFar, ...known }),
    );
    return (search.found = { ...found, ...known });
  };
}

const secondsOf = ({ source, judging, found }: Search): number =>
  found ? 0 : fitSeconds(source.data, possibleJudges(judging), SEARCH_FITS);

interface Props {
  readonly source: Upload;
  readonly fitting: FitSettings;
  readonly errands: Errands;
}

export function Suggestions({ source, fitting, errands }: Props): ReactElement {
  const edits = useUpload((store) => store.edits);
  const search = useSearch((state) =>
    state.search?.source.request.file === source.request.file ? state.search : undefined,
  );
  const { work, seconds } = useMemo(
    () => ({ work: search ? workOf(search) : null, seconds: search ? secondsOf(search) : 0 }),
    [search],
  );
  const job = useCostlyJob(work, seconds);
  const { changes = [], gain, judge, varying = [] } = (!job.stale && job.value) || {};
  const forTests = isForTests(findModel(fitting.model));
  const isNamed = useSetting(settings.judge) !== AUTOMATIC;
  const mayChange = useMayChange();
  function start(from: Upload): void {
    const judging: JudgeRequest = {
      ...fitting,
      model: isNamed ? fitting.model : undefined,
      data: from.data,
      kind: forTests ? 'test' : 'practice',
    };
    useSearch.setState({ search: { source: from, fitting, judging } });
  }
  const { q } = source.data;
  const applicable = useMemo(
    () => new Set<Change>(job.value?.changes.filter((change) => canApply(q, change))),
    [job.value, q],
  );

  const splitBy = (column: string): void =>
    errands.run('Reading the file', async (runner) => {
      const { file } = source.request;
      const request = {
        file,
        options: byColumn({ ...source.request, reading: source.reading }, column),
      };
      const after = uploadOf(request, settled(await runner.run('readData', request)));
      if ((useUpload.getState().upload ?? source) !== source) return;
      recordEdit({ label: `Tell items apart by ${quoted(column)}`, before: source, after });
      start(after);
    });
  return (
    <Card id="suggestions" title="What would the answers change?">
      <div className="row table-foot">
        <p className="muted">
          {forTests
            ? 'The search looks for items whose answers contradict their skills.'
            : 'The search tries splitting skills, by item or by the file’s other columns, merging them, and retagging items.'}
        </p>
        {(!search || search.source !== source || search.fitting !== fitting) && (
          <button
            type="button"
            className={search ? 'button' : 'button primary'}
            onClick={() => start(source)}
          >
            {search ? 'Search again' : 'Look for mistakes'}
          </button>
        )}
      </div>
      {search && (
        <JobStatus
          job={job}
          doing={changes.length > 0 ? 'Searching, and testing on unseen students' : 'Searching'}
        >
          {changes.length === 0
            ? 'The answers support no change.'
            : sentences(`${count(changes.length, 'suggestion')}.`, gain && describeGain(gain))}
        </JobStatus>
      )}
      {judge && judge !== fitting.model && judge !== search?.fitting.model && (
        <div className="row table-foot">
          <p className="muted">
            {describeJudge(judge)} The table and the scores of edits come from{' '}
            {findModel(fitting.model).name}, so they may disagree.
          </p>
          {mayChange(settings.judge) && (
            <button
              type="button"
              className="button small"
              onClick={() => changeSetting(settings.judge, judge)}
            >
              Score with {findModel(judge).name}
            </button>
          )}
        </div>
      )}
      {changes.length > 0 && (
        <ol className="suggestions" aria-label="Suggestions">
          {changes.map((change, at) => {
            const { description, evidence } = change;
            const accepted =
              edits?.some(({ label }) => label === description) && !applicable.has(change);
            return (
              <li key={at}>
                <div>
                  <strong>{description}</strong>
                  <p>{evidence}</p>
                  <p className="muted">{describeReruns(change)}</p>
                </div>
                <button
                  type="button"
                  className="button small"
                  aria-disabled={!applicable.has(change)}
                  onClick={() =>
                    applicable.has(change) &&
                    editSkills(source, applyChange(q, change), description)
                  }
                >
                  {accepted ? 'Accepted' : applicable.has(change) ? 'Accept' : 'Needs other skills'}
                </button>
              </li>
            );
          })}
        </ol>
      )}
      {!forTests && !source.request.qMatrix && varying.length > 0 && (
        <div className="row">
          <span className="muted">
            An item’s rows differ in these columns. Also try splitting by:
          </span>
          {varying.map((column) => (
            <button
              key={column}
              type="button"
              className="button small"
              onClick={() => splitBy(column)}
            >
              {column}
            </button>
          ))}
        </div>
      )}
    </Card>
  );
}
