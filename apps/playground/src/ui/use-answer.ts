import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../project/project';

export interface Answer<Value> {
  readonly value?: Value;
  readonly problem?: string;
  /** Whether it answers an earlier question. */
  readonly stale: boolean;
}

/** Asks whenever `inputs` change, one question at a time, and skips those that are overtaken while they wait. */
export function useAnswer<Value>(question: () => Promise<Value>, inputs: readonly unknown[]): Answer<Value> {
  const [answer, setAnswer] = useState<{ value?: Value; problem?: string; inputs?: readonly unknown[] }>({});
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let overtaken = false;
    turn.current = turn.current.then(() =>
      overtaken
        ? undefined
        : question().then(
            (value) => setAnswer({ value, inputs }),
            (error) => setAnswer({ problem: messageOf(error), inputs }),
          ),
    );
    return () => {
      overtaken = true;
    };
  }, inputs);
  return { ...answer, stale: !answer.inputs?.every((input, index) => Object.is(input, inputs[index])) };
}
