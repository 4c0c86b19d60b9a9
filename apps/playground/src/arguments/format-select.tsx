import { ALL_FORMATS, formatInfo, formatName } from '@texelcl/formats';
import type { JSX } from 'preact';

const COMMON = [
  'RGBA/UNORM_INT8',
  'sRGBA/UNORM_INT8',
  'RGBA/UNORM_INT16',
  'RGBA/HALF_FLOAT',
  'RGBA/FLOAT',
  'R/UNORM_INT8',
  'R/FLOAT',
  'RGBA/UNSIGNED_INT8',
];
const NAMES = ALL_FORMATS.filter((format) => !formatInfo(format).stencil).map(formatName);
const OTHERS = NAMES.filter((name) => !COMMON.includes(name));

interface Props {
  readonly label: string;
  /** Empty for the automatic choice. */
  readonly value: string;
  /** What the automatic choice is called, if there is one. */
  readonly automatic?: string;
  readonly disabled?: boolean;
  readonly onChange: (name: string) => void;
}

export function FormatSelect({ label, value, automatic, disabled, onChange }: Props): JSX.Element {
  const options = (names: readonly string[]): JSX.Element[] =>
    names.map((name) => (
      <option key={name} value={name}>
        {name}
      </option>
    ));
  return (
    <select
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {automatic && <option value="">{automatic}</option>}
      {value && !NAMES.includes(value) && options([value])}
      <optgroup label="Common">{options(COMMON)}</optgroup>
      <optgroup label="All others">{options(OTHERS)}</optgroup>
    </select>
  );
}
