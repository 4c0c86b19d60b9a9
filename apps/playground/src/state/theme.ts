/** Light or dark: the system's choice, until the visitor makes one. */
import { signal } from '@preact/signals';

const KEY = 'texelcl.theme';

export const theme = signal<'light' | 'dark'>('light');

export function watchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const follow = (): void =>
    apply(withStorage((storage) => storage.getItem(KEY)) ?? (system.matches ? 'dark' : 'light'));
  system.addEventListener('change', follow);
  follow();
}

export function toggleTheme(): void {
  apply(theme.value === 'dark' ? 'light' : 'dark');
  withStorage((storage) => storage.setItem(KEY, theme.value));
}

function apply(name: string): void {
  theme.value = name === 'dark' ? 'dark' : 'light';
  document.documentElement.dataset.theme = theme.value;
}

/** Where storage is forbidden, the choice lasts for the visit. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
