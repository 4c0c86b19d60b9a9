import { declaration } from './declarations';
import { typeName } from './declarators';
import { assignmentExpression, conditionalExpression, expression } from './expressions';
import type { Grammar } from './parser';
import { block } from './statements';
import { taggedType } from './tagged-types';

export const GRAMMAR: Grammar = {
  taggedType,
  typeName,
  conditionalExpression,
  assignmentExpression,
  expression,
  block,
  declaration,
};
