import { ADDRESSING_MODES, FILTER_MODES, type SamplerState } from '@texelcl/formats';
import type { JSX } from 'preact';
import { Row, Segmented, Select } from '../ui/controls';

interface Props {
  readonly name: string;
  readonly state: SamplerState;
  readonly mipmapped: boolean;
  readonly onChange: (state: SamplerState) => void;
}

/** OpenCL defines the repeating modes for normalised coordinates only, so one setting moves the other. */
export function SamplerControl({ name, state, mipmapped, onChange }: Props): JSX.Element {
  const repeats = (addressing: string): boolean => addressing.endsWith('repeat');
  const setCoordinates = (normalized: boolean): void =>
    onChange({
      ...state,
      normalized,
      addressing: !normalized && repeats(state.addressing) ? 'clamp_to_edge' : state.addressing,
    });
  return (
    <>
      <Row caption="coords">
        <Segmented
          label={`${name} coordinates`}
          value={state.normalized ? '0 to 1' : 'texels'}
          options={['texels', '0 to 1']}
          onChange={(choice) => setCoordinates(choice !== 'texels')}
        />
      </Row>
      <Row caption="address">
        <Select
          label={`${name} addressing`}
          value={state.addressing}
          options={ADDRESSING_MODES}
          onChange={(addressing) =>
            onChange({ ...state, addressing, normalized: state.normalized || repeats(addressing) })
          }
        />
      </Row>
      <Row caption="filter">
        <Segmented
          label={`${name} filter`}
          value={state.filter}
          options={FILTER_MODES}
          onChange={(filter) => onChange({ ...state, filter })}
        />
      </Row>
      {mipmapped && (
        <Row caption="mip">
          <Segmented
            label={`${name} mip filter`}
            value={state.mipFilter}
            options={FILTER_MODES}
            onChange={(mipFilter) => onChange({ ...state, mipFilter })}
          />
        </Row>
      )}
    </>
  );
}
