import type { ComponentType, ReactElement, ReactNode } from 'react';
import { Terms } from '../glossary/Term.tsx';
import { ViewLayout } from '../shell/ViewLayout.tsx';
import type { ChoiceField } from '../state/fields.ts';
import { changeSetting, useSetting, type Setting, type Settings } from '../state/settings.ts';
import { ChoiceInput } from '../ui/ChoiceInput.tsx';
import { Lockable } from '../ui/Control.tsx';
import { Presets, type Preset } from '../ui/Presets.tsx';

type WithTab = Settings & { readonly tab: ChoiceField & Setting<string> };

interface Props<Table extends WithTab> {
  readonly question: string;
  readonly settings: Table;
  readonly presets?: readonly Preset<Table>[];
  /** Each tab's controls and results. A tab without them is left out. */
  readonly parts: Readonly<Record<string, readonly [ComponentType, ComponentType]>>;
  /** Controls that every tab has. */
  readonly children?: ReactNode;
}

/** A view in several parts, with the paper's figures as presets. */
export function TabbedStudy<Table extends WithTab>({
  question,
  settings,
  presets,
  parts,
  children,
}: Props<Table>): ReactElement {
  const chosen = useSetting<string>(settings.tab);
  const tab = chosen in parts ? chosen : settings.tab.default;
  const [Controls, Results] = parts[tab];
  return (
    <ViewLayout
      question={question}
      settings={settings}
      tabs={
        <Lockable of={settings.tab}>
          <ChoiceInput
            look="tabs"
            label={settings.tab.label}
            choices={settings.tab.choices.filter(({ value }) => value in parts)}
            value={tab}
            onChange={(next) => changeSetting<string>(settings.tab, next)}
          />
        </Lockable>
      }
      controls={
        <>
          {children}
          {presets && <Presets settings={settings} presets={presets} label="Coetzee’s figures" />}
          <Controls />
        </>
      }
    >
      <Results />
      <Terms
        of={[
          'standard deviation',
          'analytic',
          'converged',
          'replicate',
          'margin',
          'likelihood',
          'EM',
        ]}
      />
    </ViewLayout>
  );
}
