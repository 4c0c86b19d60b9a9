/**
 * Arithmetic on 64-bit integers that are held as their low and high words.
 *
 *     a + b        lo = a.lo + b.lo;  hi = a.hi + b.hi + (lo < a.lo)
 */

import type { Builder } from '../../ir/builder';
import { constant, uniformLane } from '../../ir/constants';
import { InternalError } from '../../ir/internal-error';
import type { Node, Value } from '../../ir/nodes';
import { asNumeric, type NumericType, numeric } from '../../ir/types';
import { callHelper } from '../helpers';
import { lanesOf, range } from '../lanes';
import type { Parts } from './representation';

/** Operations on word pairs, for one operand type. */
export class LongArithmetic {
  private readonly word: NumericType;
  private readonly signedWord: NumericType;
  private readonly zero: Value;
  private readonly signed: boolean;

  constructor(
    private readonly b: Builder,
    private readonly operand: NumericType,
  ) {
    this.word = numeric('u32', operand.lanes);
    this.signedWord = numeric('i32', operand.lanes);
    this.zero = constant(this.word, 0);
    this.signed = operand.family === 'signed';
  }

  lower(node: Node, [x, y]: readonly Parts[]): Parts {
    const { b } = this;
    switch (node.op) {
      case 'bitcast':
        return x;
      case 'convert':
        return this.operand.bits === 64 ? this.convertTo(asNumeric(node.type), x) : this.convertFrom(x[0]);
      case 'and':
      case 'or':
      case 'xor':
        return [b.op(node.op, x[0], y[0]), b.op(node.op, x[1], y[1])];
      case 'not':
        return x.map((word) => b.op('not', word));
      case 'add': {
        const lo = b.op('add', x[0], y[0]);
        return [lo, b.op('add', b.op('add', x[1], y[1]), b.convert(this.word, b.op('lt', lo, x[0])))];
      }
      case 'sub':
        return this.subtract(x, y);
      case 'neg':
        return this.subtract([this.zero, this.zero], x);
      case 'abs':
        return this.magnitude(x);
      case 'mul': {
        const cross = b.op('add', b.op('mul', x[0], y[1]), b.op('mul', x[1], y[0]));
        return [b.op('mul', x[0], y[0]), b.op('add', callHelper(b, 'mul_hi', x[0], y[0]), cross)];
      }
      case 'div':
      case 'rem':
        return this.divide(node.op, x, y);
      case 'shl':
      case 'shr':
        return this.shift(node.op, x, y[0]);
      case 'eq':
      case 'ne':
        return [b.op(node.op === 'eq' ? 'and' : 'or', b.op(node.op, x[0], y[0]), b.op(node.op, x[1], y[1]))];
      case 'lt':
      case 'le':
        return [this.less(node.op, x, y)];
      case 'gt':
      case 'ge':
        return [this.less(node.op === 'gt' ? 'lt' : 'le', y, x)];
      case 'min':
        return this.select(this.less('lt', x, y), x, y);
      case 'max':
        return this.select(this.less('lt', x, y), y, x);
      default:
        throw new InternalError(`there is no 64-bit ${node.op}`);
    }
  }

  private select(condition: Value, x: Parts, y: Parts): Parts {
    return x.map((word, k) => this.b.select(condition, word, y[k]));
  }

  private subtract(x: Parts, y: Parts): Parts {
    const { b } = this;
    return [
      b.op('sub', x[0], y[0]),
      b.op('sub', b.op('sub', x[1], y[1]), b.convert(this.word, b.op('lt', x[0], y[0]))),
    ];
  }

  private negateIf(condition: Value, x: Parts): Parts {
    return this.select(condition, this.subtract([this.zero, this.zero], x), x);
  }

  private isNegative(highWord: Value): Value {
    return this.b.op('lt', this.b.convert(this.signedWord, highWord), 0);
  }

  private magnitude(x: Parts): Parts {
    return this.signed ? this.negateIf(this.isNegative(x[1]), x) : x;
  }

  private less(op: 'lt' | 'le', x: Parts, y: Parts): Value {
    const { b } = this;
    const high = this.signed ? this.signedWord : this.word;
    const decided = b.op('lt', b.convert(high, x[1]), b.convert(high, y[1]));
    return b.op('or', decided, b.op('and', b.op('eq', x[1], y[1]), b.op(op, x[0], y[0])));
  }

  /** Shifts a high word right, bringing in its sign if it has one. */
  private shiftHigh(word: Value, count: Value): Value {
    const type = this.signed ? this.signedWord : this.word;
    return this.b.convert(this.word, this.b.op('shr', this.b.convert(type, word), this.b.convert(type, count)));
  }

  private signWord(word: Value): Value {
    return this.signed ? this.shiftHigh(word, constant(this.word, 31)) : this.zero;
  }

  private shift(op: 'shl' | 'shr', [lo, hi]: Parts, count: Value): Parts {
    const { b } = this;
    if (uniformLane(count) === 32) return op === 'shl' ? [this.zero, lo] : [hi, this.signWord(hi)];
    const far = b.op('ne', b.op('and', count, 32), 0);
    const near = b.op('and', count, 31);
    // The bits that cross over move by 32 - count, in two steps because a word's shift is modulo 32.
    const rest = b.op('xor', near, 31);
    if (op === 'shl') {
      const low = b.op('shl', lo, near);
      const high = b.op('or', b.op('shl', hi, near), b.op('shr', b.op('shr', lo, 1), rest));
      return this.select(far, [this.zero, low], [low, high]);
    }
    const high = this.shiftHigh(hi, near);
    const low = b.op('or', b.op('shr', lo, near), b.op('shl', b.op('shl', hi, 1), rest));
    return this.select(far, [high, this.signWord(hi)], [low, high]);
  }

  private divide(op: 'div' | 'rem', x: Parts, y: Parts): Parts {
    const { b } = this;
    const words = [...this.magnitude(x), ...this.magnitude(y)];
    const lanes = range(lanesOf(x[0])).map((k) => callHelper(b, 'divide_u64', ...words.map((word) => b.lane(word, k))));
    const result = range(2, op === 'div' ? 0 : 2).map((word) => {
      const picked = lanes.map((both) => b.lane(both, word));
      return b.construct(this.word, picked);
    });
    return this.signed ? this.negateIf(this.isNegative(op === 'div' ? b.op('xor', x[1], y[1]) : x[1]), result) : result;
  }

  private convertTo(type: NumericType, x: Parts): Parts {
    const { b } = this;
    if (type.bits === 64) return x;
    if (type.family === 'bool') return [b.op('ne', b.op('or', x[0], x[1]), 0)];
    if (type.family !== 'float') return [b.convert(type, x[0])];
    const size = callHelper(b, 'u64_to_f32', ...this.magnitude(x));
    return [this.signed ? b.select(this.isNegative(x[1]), b.op('neg', size), size) : size];
  }

  private convertFrom(value: Value): Parts {
    const { b } = this;
    if (this.operand.family !== 'float') {
      const lo = b.convert(this.word, value);
      return [lo, this.signWord(lo)];
    }
    const size = b.op('abs', value);
    const high = b.op('trunc', b.op('mul', size, 2 ** -32));
    const low = b.op('sub', size, b.op('mul', high, 2 ** 32));
    return this.negateIf(b.op('lt', value, 0), [b.convert(this.word, low), b.convert(this.word, high)]);
  }
}
