import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { clamp } from './numbers';

interface Props {
  readonly label: string;
  readonly orientation: 'vertical' | 'horizontal';
  /** Where it lies in its parent, from 0 to 1. */
  readonly share: Signal<number>;
}

/** A bar between two panes, moved by dragging or with the arrow keys. */
export function Divider({ label, orientation, share }: Props): JSX.Element {
  const moveTo = (value: number): void => {
    share.value = clamp(value, 0.2, 0.8);
  };
  return (
    <hr
      class="divider"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(100 * share.value)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        const box = currentTarget.parentElement?.getBoundingClientRect();
        if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
        moveTo(orientation === 'vertical' ? (clientX - box.left) / box.width : (clientY - box.top) / box.height);
      }}
      onKeyDown={({ key }) =>
        moveTo(share.value + 0.03 * ({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key] ?? 0))
      }
    />
  );
}
