import { Plus } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { useUpload } from '../../data/store.ts';
import { useAddress } from '../../state/address.ts';
import { useShownTable } from '../../state/settings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { ChoiceInput } from '../../ui/ChoiceInput.tsx';
import { FlagInput } from '../../ui/FlagInput.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { TextInput } from '../../ui/TextInput.tsx';
import { MOST, tieOf, type Question, type WrittenStep } from '../homework/assignment.ts';
import { figuresOnScreen, whenSettled, type ScreenNumber } from '../homework/numbers.ts';
import { SEED_KEY } from '../navigation.ts';
import { sceneAt } from '../script.ts';
import { useChanged } from '../use-changed.ts';
import { QuestionEditor } from './QuestionEditor.tsx';

const NEW_QUESTIONS: readonly (readonly [string, Question])[] = [
  ['Choice', { kind: 'choice', prompt: '', options: ['', ''] }],
  ['Number', { kind: 'number', prompt: '', right: '', within: '0' }],
  ['Free text', { kind: 'text', prompt: '' }],
];

/** The view's numbers, or undefined until it has settled. */
function useNumbers(wanted: boolean): readonly ScreenNumber[] | undefined {
  const address = useAddress();
  const upload = useUpload((store) => store.upload);
  const [read, setRead] = useState<{ address: unknown; numbers: ScreenNumber[] }>();
  useEffect(
    () => (wanted ? whenSettled((numbers) => setRead({ address, numbers })) : undefined),
    [wanted, address, upload],
  );
  return wanted && read?.address === address ? read.numbers : undefined;
}

interface Props {
  readonly step: WrittenStep;
  readonly onChange: (change: Partial<WrittenStep>) => void;
  /** Makes the view on screen the step's. */
  readonly onCapture: () => void;
  /** Puts the step's view on screen. */
  readonly onShow: () => void;
}

export function StepEditor({ step, onChange, onCapture, onShow }: Props): ReactElement {
  const { questions, ownSeed = false, figure = '' } = step;
  const scene = useMemo(() => sceneAt(step.link), [step.link]);
  const changed = useChanged(scene, true);
  const hasSeed = SEED_KEY in useShownTable();
  const inScene = changed?.every(({ key }) => ownSeed && key === SEED_KEY) ?? false;
  const numbers = useNumbers(inScene);
  const figures = (numbers ? figuresOnScreen() : []).flatMap(({ id, title }) =>
    id ? { value: id, label: title } : [],
  );
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    top.current?.scrollIntoView({ block: 'nearest' });
  }, []);

  function changeQuestion(at: number, question: Question): void {
    const newlyTied = tieOf(question) === '' && tieOf(questions[at]) === undefined && hasSeed;
    onChange({ questions: questions.with(at, question), ...(newlyTied && { ownSeed: true }) });
  }

  return (
    <div className="stack" ref={top}>
      {!inScene && (
        <Notice>
          The view on screen is not this step’s.
          <span className="row">
            <button type="button" className="button small" onClick={onShow}>
              Show the step’s
            </button>
            <button type="button" className="button small" onClick={onCapture}>
              Use this one
            </button>
          </span>
        </Notice>
      )}
      <TextInput
        label="Heading"
        value={step.title}
        maxLength={MOST.line}
        onChange={(title) => onChange({ title })}
      />
      <TextInput
        label="Text"
        rows={3}
        value={step.text}
        maxLength={MOST.text}
        onChange={(text) => onChange({ text })}
      />
      {figures.length > 0 && (
        <ChoiceInput
          label="Figure to point at"
          look="list"
          choices={[{ value: '', label: 'None' }, ...figures]}
          value={figure}
          onChange={(id) => onChange({ figure: id || undefined })}
        />
      )}
      {inScene && (hasSeed || ownSeed) && (
        <FlagInput
          label="Each student gets their own seed"
          help="The seed comes from the student’s name. It changes whatever the view simulates, and nothing else."
          value={ownSeed}
          onChange={(own) => onChange({ ownSeed: own })}
        />
      )}
      {questions.map((question, at) => (
        <QuestionEditor
          key={at}
          name={`Question ${at + 1}`}
          question={question}
          numbers={numbers}
          ownSeed={ownSeed && inScene}
          onChange={(next) => changeQuestion(at, next)}
          onRemove={() => onChange({ questions: questions.toSpliced(at, 1) })}
        />
      ))}
      <fieldset className="chips" disabled={questions.length >= MOST.questions}>
        <legend>Add a question</legend>
        {NEW_QUESTIONS.map(([name, question]) => (
          <Chip key={name} onClick={() => onChange({ questions: [...questions, question] })}>
            <Plus /> {name}
          </Chip>
        ))}
      </fieldset>
    </div>
  );
}
