import { expect, test } from 'vitest';
import { wrapText } from '../../src/app/plot/prepare.ts';

test.for([
  ['slip of step3', 'slip of step3'],
  ['prior of skill4, given not skill1', 'prior of skill4,\ngiven not skill1'],
  ['slip of a_name_with_no_space_in_it', 'slip of\na_name_with_no_space\n_in_it'],
])('the legend entry "%s" is wrapped to 20 letters', ([name, wrapped]) => {
  expect(wrapText(name, 20)).toBe(wrapped);
});
