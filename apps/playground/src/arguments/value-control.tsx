/** Controls for a scalar, a vector, an array or a struct. */
import type { TypeLayout } from '@texelcl/compiler';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { isFloat, type NumberLayout } from '../pipeline/fit-value';
import { own, type Range } from '../project/project';
import { project } from '../state/workspace';
import { Row, Select, Slider, TextField } from '../ui/controls';
import { parseNumber } from '../ui/numbers';

interface Props<Type = TypeLayout> {
  readonly type: Type;
  /** From the parameter's name down, such as `['look', 'slope', 'x']`. */
  readonly path: readonly string[];
  readonly value: unknown;
  readonly onChange: (value: unknown) => void;
}

/** A longer array is typed as a list. */
const MAX_SLIDERS = 8;

export function ValueControl({ type, path, value, onChange }: Props): JSX.Element | null {
  // Text, such as `src.width` or the name of a file, is for the job to read. It has no place on a slider.
  if (typeof value === 'string') {
    const text = (
      <TextField label={`${path.join('.')} value`} value={value} onChange={(next) => onChange(parseValue(next))} />
    );
    return <ValueRow path={path}>{text}</ValueRow>;
  }
  const list = value as unknown[];
  const items = (itemType: TypeLayout, nameOf: (index: number) => string): JSX.Element => (
    <>
      {list.map((item, index) => (
        <ValueControl
          key={nameOf(index)}
          type={itemType}
          path={[...path, nameOf(index)]}
          value={item}
          onChange={(next) => onChange(list.with(index, next))}
        />
      ))}
    </>
  );
  switch (type.kind) {
    case 'number':
      if (type.lanes === 1) return <NumberControl type={type} path={path} value={value} onChange={onChange} />;
      return items({ ...type, lanes: 1 }, (lane) => (type.lanes <= 4 ? 'xyzw'[lane] : `s${lane.toString(16)}`));
    case 'array':
      if (type.length <= MAX_SLIDERS || type.element.kind !== 'number' || type.element.lanes > 1)
        return items(type.element, String);
      return (
        <Row caption={path.slice(1).join('.')}>
          <TextField label={path.join('.')} value={list.join(', ')} onChange={(text) => onChange(parseValues(text))} />
        </Row>
      );
    case 'struct':
    case 'union': {
      const fields = value as Record<string, unknown>;
      return (
        <>
          {type.fields
            .filter(({ name }) => Object.hasOwn(fields, name))
            .map(({ name, type }) => (
              <ValueControl
                key={name}
                type={type}
                path={[...path, name]}
                value={fields[name]}
                onChange={(next) => onChange({ ...fields, [name]: next })}
              />
            ))}
        </>
      );
    }
    case 'opaque':
      return null;
  }
}

function NumberControl({ type, path, value, onChange }: Props<NumberLayout>): JSX.Element {
  const label = path.join('.');
  const number = Number(value);
  const hinted = path.map((name) => own(project.value.ranges, name)).findLast(Boolean);
  // The ends hold still while the slider moves, and widen only for a value typed beyond them.
  const range = useRef(hinted ?? rangeAround(number, type));
  if (number < range.current[0] || number > range.current[1]) range.current = rangeAround(number, type);
  const [min, max] = range.current;
  const step = isFloat(type) ? 10 ** Math.floor(Math.log10((max - min) / 100)) : 1;
  const control = type.enumerators ? (
    <Select
      label={label}
      value={String(value)}
      options={Object.entries(type.enumerators).map(([name, code]) => [String(code), name] as const)}
      onChange={(code) => onChange(Number(code))}
    />
  ) : (
    <>
      <Slider label={label} min={min} max={max} step={step} value={number} onChange={onChange} />
      <TextField
        class="number"
        label={`${label} value`}
        value={String(value)}
        onChange={(text) => onChange(parseValue(text))}
      />
    </>
  );
  return <ValueRow path={path}>{control}</ValueRow>;
}

function ValueRow({
  path,
  children,
}: {
  readonly path: readonly string[];
  readonly children: JSX.Element;
}): JSX.Element {
  return path.length > 1 ? <Row caption={path.slice(1).join('.')}>{children}</Row> : <div class="row">{children}</div>;
}

function rangeAround(value: number, type: NumberLayout): Range {
  const reach = Math.max(2 * Math.abs(value), isFloat(type) ? 1 : 10);
  const decade = 10 ** Math.floor(Math.log10(reach));
  const end = decade * ([1, 2, 5].find((factor) => factor * decade >= reach) ?? 10);
  return [value < 0 ? -end : 0, end];
}

/** Text that a JavaScript number would not hold exactly is left to the job, which also reads `nan` and `src.width`. */
function parseValue(text: string): number | string {
  const number = parseNumber(text) ?? Number.NaN;
  return Number.isFinite(number) && (!/^-?\d+$/.test(text) || Number.isSafeInteger(number)) ? number : text;
}

export function parseValues(text: string): (number | string)[] {
  return text
    .split(/[\s,;[\]{}]+/)
    .filter(Boolean)
    .map(parseValue);
}
