import { Download } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { changedItems } from '../../../../core/analysis/skills/changes.ts';
import { isForTests } from '../../../../core/analysis/skills/models.ts';
import type { QMatrix } from '../../../../core/data/qmatrix.ts';
import { findModel } from '../../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import { quotedList } from '../../../../core/text/wording.ts';
import { editSkills, gridOf, redoSkills, undoSkills } from '../../../data/skill-edits.ts';
import { useUpload, type Upload } from '../../../data/store.ts';
import { ModelControl } from '../../../model-choice/ModelControl.tsx';
import { Figures } from '../../../plot/Figure.tsx';
import { QEditor } from '../../../q-editor/QEditor.tsx';
import { SwitchInputs } from '../../../simulation/SwitchInputs.tsx';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Card, Fold } from '../../../ui/containers.tsx';
import { CopyField } from '../../../ui/CopyField.tsx';
import { FileButton } from '../../../ui/FileButton.tsx';
import { skillsCommand } from '../command.ts';
import { saveKcModel, saveQMatrix } from '../exports.ts';
import { sourceOf } from '../files.ts';
import { GRID_LIMITS } from '../import/SkillSource.tsx';
import { useNamesHidden } from '../names.ts';
import { settings } from '../settings.ts';
import type { Errands } from '../use-errands.ts';
import { MendSkill } from './MendSkill.tsx';
import { Rivals } from './Rivals.tsx';
import type { Scored } from './scores.ts';
import { Suggestions } from './Suggestions.tsx';

interface Props {
  readonly source: Upload;
  readonly fitting: FitSettings;
  readonly edited?: Scored;
  readonly errands: Errands;
}

function Grid({ source, fitting }: Props): ReactElement {
  const { edits = [], undone = [] } = useUpload();
  const last = edits.at(-1);
  const grid = useMemo(() => gridOf(source, last), [source, last]);
  function edit(q: QMatrix): void {
    const changed = changedItems(grid, q).map((j) => q.items[j]);
    const isRetag = changed.length > 0 && q.skills.join() === grid.skills.join();
    editSkills(source, q, isRetag ? `Retag ${quotedList(changed)}` : 'Change the list of skills');
  }
  return (
    <QEditor
      q={grid}
      onChange={edit}
      limits={GRID_LIMITS}
      fixedSteps
      oneTest={isForTests(findModel(fitting.model))}
      history={{ undo: last && undoSkills, redo: undone.length > 0 ? redoSkills : undefined }}
    />
  );
}

function ByHand(props: Props): ReactElement {
  const { skills } = props.source.data.q;
  const [chosen, choose] = useState<string>();
  const skill = skills.find((name) => name === chosen) ?? skills[0];
  return (
    <Card id="mend" title="Mend by hand">
      <div className="row mend-row">
        <ChoiceInput
          label="Skill"
          look="list"
          choices={skills.map((value) => ({ value, label: value }))}
          value={skill}
          onChange={choose}
        />
        <MendSkill skill={skill} />
      </div>
      <Fold title="The grid of items and skills">
        <Grid {...props} />
      </Fold>
    </Card>
  );
}

function Exports({ source, fitting, errands }: Props): ReactElement {
  const hidden = useNamesHidden();
  const saveKc = (steps?: File): void =>
    errands.run('Writing the file', async (runner) =>
      saveKcModel(source, runner, steps && (await sourceOf(steps))),
    );
  return (
    <Card title="Take the skills away">
      <div className="row">
        <button type="button" className="button" onClick={() => saveQMatrix(source)}>
          <Download /> Q-matrix
        </button>
        <button type="button" className="button" onClick={() => saveKc()}>
          <Download /> DataShop KC file
        </button>
      </div>
      {source.reading.layout.startsWith('datashop') && (
        <div className="row table-foot">
          <p className="muted">
            To import it, DataShop needs its Step IDs, which only its export of a KC model holds.
          </p>
          <FileButton
            label="DataShop’s export of a KC model"
            accept=".txt,.tsv"
            onFiles={([file]) => saveKc(file)}
          >
            Take Step IDs from one
          </FileButton>
        </div>
      )}
      <Fold title="The model that judges skills, and the command">
        <ModelControl of={settings.judge} />
        <SwitchInputs model={findModel(fitting.model)} of={settings.switches} />
        {!hidden && <CopyField label="Command" text={skillsCommand(source.request, fitting)} />}
      </Fold>
    </Card>
  );
}

/** The tab that compares skill models, suggests changes, and takes edits. */
export default function SkillModels(props: Props): ReactElement {
  return (
    <Figures>
      <Rivals {...props} />
      <Suggestions {...props} />
      <ByHand {...props} />
      <Exports {...props} />
    </Figures>
  );
}
