/** Messages that appear over the page. */
import { signal } from '@preact/signals';
import { messageOf } from '../project/project';

export interface Notice {
  readonly kind: 'info' | 'warning' | 'error';
  readonly title: string;
  readonly detail?: string;
}

const INFO_MS = 5000;
const MAX_NOTICES = 3;

export const notices = signal<readonly Notice[]>([]);

/** A warning or an error stays until it is dismissed. */
export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ title }) => title !== notice.title), notice].slice(-MAX_NOTICES);
  if (notice.kind === 'info') setTimeout(() => dismiss(notice), INFO_MS);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

/** For `catch`. */
export function reportAs(title: string): (error: unknown) => void {
  return (error) => notify({ kind: 'error', title, detail: messageOf(error) });
}
