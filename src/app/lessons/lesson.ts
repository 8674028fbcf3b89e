/** What a file in `content` exports. CONTRIBUTING.md says how to add one. */
import type { TaskRunner } from '../../core/run/tasks.ts';
import { withChanges, type Params } from '../state/address.ts';
import { encodeSettings, readSettings, type Settings, type Values } from '../state/settings.ts';
import type { ControlledSetting } from '../ui/Control.tsx';

/** A view with some of its settings changed. */
interface Scene<Table extends Settings = Settings> {
  readonly view: string;
  readonly table: Table;
  readonly params: Params;
  /** Every setting as the view will read it, for computing what the learner sees. */
  readonly values: Values<Table>;
}

/** Returns the maker of one view's scenes. */
export function scenesOf<Table extends Settings>(
  view: string,
  table: Table,
): (changes?: Partial<Values<Table>>) => Scene<Table> {
  return (changes = {}) => {
    const params = withChanges(new Map(), encodeSettings(table, changes));
    return { view, table, params, values: readSettings(table, params) };
  };
}

interface Explanation {
  /** Which of the options turned out right, counted from 0. */
  readonly answer: number;
  readonly text: string;
}

/**
 * Predict, try, explain. In any text, `[term]` or `[words|term]` links a glossary entry,
 * `**words**` are bold, and a blank line starts a paragraph.
 */
export interface Round {
  readonly title: string;
  /** The id of the figure to watch. It is outlined and brought on screen. */
  readonly figure: string;
  /** The one figure that is uncovered while the learner predicts, where `figure` would give the answer away. */
  readonly setUpFigure?: string;
  /** What is on screen while the learner predicts. */
  readonly before: Scene;
  readonly setUp: string;
  readonly question: string;
  readonly options: readonly string[];
  /** What the learner should do to get from `before` to `after`. */
  readonly task: string;
  /** The id of the folded group of controls to open for the task. Sliders and choices are shown under the task itself. */
  readonly fold?: string;
  readonly after: Scene;
  /** The models that `explain` cross-validates on the learner's own file, so that a long wait is offered first. */
  readonly scores?: readonly string[];
  /** Computes the answer and every number in the text. */
  explain(runner: TaskRunner): Explanation | Promise<Explanation>;
}

export interface Lesson {
  readonly title: string;
  readonly summary: string;
  readonly minutes: number;
  readonly rounds: readonly Round[];
  readonly takeaway: string;
}

/** The position of the option that is closest to a computed value. */
export function nearest(value: number, options: readonly number[]): number {
  const gaps = options.map((option) => Math.abs(option - value));
  return gaps.indexOf(Math.min(...gaps));
}

/** The sliders and choices that differ between two scenes, but for a list that lacks the value wanted. */
export function controlsBetween(before: Scene, after: Scene): ControlledSetting[] {
  return Object.values(after.table)
    .filter(({ key }) => before.params.get(key) !== after.params.get(key))
    .filter((setting): setting is ControlledSetting => 'kind' in setting)
    .filter((setting) => {
      const value = after.params.get(setting.key) ?? setting.default;
      return setting.kind !== 'choice' || setting.choices.some((choice) => choice.value === value);
    });
}

export function largest(values: readonly number[]): number {
  return values.indexOf(Math.max(...values));
}
