import { Command } from 'commander';
import { catalogue, resolveModel } from '../../core/models/catalogue.ts';
import { withCommonOptions, type CommonOptions } from '../options.ts';
import { print, table } from '../output.ts';

const BUILDING = `A recipe is a model's id too, such as dynamic.multiple.maximum.trait.dino or
kt.prior-skill.learn-skill.guess-item.slip-item. docs/models/builder.md has the words.`;

function describe(id: string, flags: CommonOptions): void {
  const { model, switches } = resolveModel({ model: id });
  const { name, dimensions, card } = model;
  const parameters = model.parameters(switches).map((spec) => [spec.name, spec.per, spec.meaning]);
  const listed = parameters.map(([own, per, meaning]) => ({ name: own, per, meaning }));
  print(flags, { id: model.id, name, dimensions, card, switches, parameters: listed }, () =>
    [
      `${name} (${model.id}): ${Object.values(dimensions).join(', ')}`,
      card.idea,
      table(['parameter', 'one for each', 'meaning'], parameters),
      ...card.simplifications,
    ].join('\n\n'),
  );
}

export const models: Command = withCommonOptions(new Command('models'))
  .description('list the models with their five dimensions and their switches')
  .argument('[id]', 'describe this model or recipe instead')
  .action((chosen: string | undefined, flags: CommonOptions) => {
    if (chosen !== undefined) return describe(chosen, flags);
    const listed = catalogue.map(({ id, name, dimensions, switches }) => ({
      id,
      name,
      dimensions,
      switches: Object.fromEntries(switches.map((s) => [s.name, s.choices.map((c) => c.value)])),
    }));
    print(
      flags,
      { models: listed },
      () =>
        `${table(
          ['id', 'name', 'time', 'skills', 'credit', 'trait', 'noise', 'switches'],
          listed.map(({ id, name, dimensions: d, switches }) => [
            id,
            name,
            d.time,
            d.skills,
            d.credit,
            d.trait,
            d.noise,
            Object.keys(switches).join(' '),
          ]),
        )}\n\n${BUILDING}`,
    );
  });
