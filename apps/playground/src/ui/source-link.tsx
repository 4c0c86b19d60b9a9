import type { SourcePlace } from '@texelcl/compiler';
import type { JSX } from 'preact';
import { reveal } from '../state/workspace';

export function SourceLink({ place }: { readonly place: SourcePlace }): JSX.Element {
  return (
    <button type="button" class="source-link" onClick={() => reveal(place)}>
      {place.file}:{place.line}
    </button>
  );
}
