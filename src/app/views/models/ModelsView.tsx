import type { ReactElement } from 'react';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { useSetting } from '../../state/settings.ts';
import { Control } from '../../ui/Control.tsx';
import { BlameControls, BlameResults } from './blame/BlameTab.tsx';
import { BuildControls, BuildResults } from './build/BuildTab.tsx';
import { CompareControls, WrongControls } from './compare/controls.tsx';
import { CompareResults } from './compare/CompareResults.tsx';
import { WrongResults } from './compare/WrongResults.tsx';
import { IngredientsControls, IngredientsResults } from './ingredients/IngredientsTab.tsx';
import { MapControls, MapResults } from './map/MapTab.tsx';
import './models.css';
import { settings } from './settings.ts';

const TABS = {
  map: [MapControls, MapResults],
  build: [BuildControls, BuildResults],
  compare: [CompareControls, CompareResults],
  ingredients: [IngredientsControls, IngredientsResults],
  wrong: [WrongControls, WrongResults],
  blame: [BlameControls, BlameResults],
};

export default function ModelsView(): ReactElement {
  const [Controls, Results] = TABS[useSetting(settings.tab)];
  return (
    <ViewLayout
      question="How do the models differ, and which predicts best?"
      settings={settings}
      tabs={<Control of={settings.tab} look="tabs" />}
      controls={<Controls />}
    >
      <Results />
    </ViewLayout>
  );
}
