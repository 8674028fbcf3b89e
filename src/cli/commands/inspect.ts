import { Command } from 'commander';
import { countAnswers } from '../../core/data/dataset.ts';
import { ROLES } from '../../core/data/read/options/options.ts';
import { quotedList } from '../../core/text/wording.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import { withCommonOptions, type CommonOptions } from '../options.ts';
import { print, printable, table } from '../output.ts';

export const inspect: Command = withReadOptions(withCommonOptions(new Command('inspect')))
  .description('show what is understood of a file')
  .argument('<file>', 'the answers')
  .action(async (path: string, flags: CommonOptions & ReadFlags) => {
    const { reading } = await readInput(path, flags);
    const { kind, layout, mapping, ordering, skillModel, skillModels, skipped, notices } = reading;
    const counts = countAnswers(reading.data);
    const json = {
      ...counts,
      skipped,
      kind,
      layout,
      mapping,
      ordering,
      skillModel,
      skillModels,
      notices,
    };
    print(flags, json, () => {
      const columns = ROLES.filter((role) => mapping[role].length > 0).map((role) => [
        role,
        quotedList(mapping[role], 6),
      ]);
      return [
        table(Object.keys(counts), [Object.values(counts) as number[]]),
        table(['role', 'columns'], columns),
        [`Layout: ${layout}.`, `Kind: ${kind}.`, ordering, ...readingNotes(reading)]
          .map(printable)
          .join('\n'),
      ].join('\n\n');
    });
  });
