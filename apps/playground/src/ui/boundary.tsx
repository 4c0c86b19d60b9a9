import { CircleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../project/project';
import { Button, Empty } from './controls';

/** An error in drawing its children takes their place, and leaves the rest of the page working. */
export function Boundary({ children }: { readonly children: ComponentChildren }): JSX.Element {
  const [error, retry] = useErrorBoundary((caught) => console.error(caught));
  if (!error) return <>{children}</>;
  return (
    <Empty
      icon={CircleAlert}
      title="This part of the page has failed"
      action={<Button label="Try again" primary onClick={retry} />}
    >
      {messageOf(error)}. Your work is not affected.
    </Empty>
  );
}
