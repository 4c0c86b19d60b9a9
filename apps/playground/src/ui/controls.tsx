/** The small controls that every page shares. */
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';

interface ButtonProps {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** `always` shows the icon alone, and `narrow` does so on a small screen. */
  readonly terse?: 'always' | 'narrow';
  readonly primary?: boolean;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly hint?: string;
  readonly onClick: () => void;
}

export function Button({
  label,
  icon: Icon,
  terse,
  primary,
  pressed,
  disabled,
  hint,
  onClick,
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? 'button primary' : 'button'}
      data-terse={terse}
      aria-label={label}
      aria-pressed={pressed}
      title={hint ?? (terse && label)}
      disabled={disabled}
      onClick={onClick}
    >
      {Icon && <Icon size={15} aria-hidden />}
      <span>{label}</span>
    </button>
  );
}

export type Option<Value> = readonly [value: Value, text: string, disabled?: boolean];

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly (Value | Option<Value>)[];
  readonly disabled?: boolean;
  readonly onChange: (value: Value) => void;
}

function asOption<Value extends string>(option: Value | Option<Value>): Option<Value> {
  return typeof option === 'string' ? [option, option] : option;
}

export function Select<Value extends string>({
  label,
  value,
  options,
  disabled,
  onChange,
}: ChoiceProps<Value>): JSX.Element {
  return (
    <select
      aria-label={label}
      title={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
    >
      {options.map(asOption).map(([each, text, off]) => (
        <option key={each} value={each} disabled={off}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Segmented<Value extends string>({
  label,
  value,
  options,
  disabled,
  onChange,
}: ChoiceProps<Value>): JSX.Element {
  const group = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map(asOption).map(([each, text, off]) => (
        <label key={each}>
          <input
            type="radio"
            name={group}
            checked={each === value}
            disabled={disabled || off}
            onChange={() => onChange(each)}
          />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

interface TextProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly class?: string;
  readonly onChange: (text: string) => void;
}

/** Its text counts once Enter is pressed or the focus leaves, and is not overwritten until then. */
export function TextField({ label, value, onChange, ...rest }: TextProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      {...rest}
      type="text"
      spellcheck={false}
      autocomplete="off"
      aria-label={label}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onBlur={() => setDraft(undefined)}
      onChange={(event) => {
        setDraft(undefined);
        onChange(event.currentTarget.value.trim());
      }}
    />
  );
}

interface SliderProps {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly disabled?: boolean;
  readonly onChange: (value: number) => void;
}

export function Slider({ label, onChange, ...range }: SliderProps): JSX.Element {
  const filled = (100 * (range.value - range.min)) / (range.max - range.min || 1);
  const { value, ...limits } = range;
  return (
    <input
      type="range"
      aria-label={label}
      {...limits}
      value={value}
      style={{ '--filled': `${filled}%` }}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
    />
  );
}

/** A caption beside its controls, which name themselves to assistive technology. */
export function Row({
  caption,
  children,
}: {
  readonly caption: string;
  readonly children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="row">
      <span class="caption" title={caption}>
        {caption}
      </span>
      {children}
    </div>
  );
}

export function Card({
  name,
  type,
  children,
}: {
  readonly name: string;
  readonly type: string;
  readonly children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="card">
      <h3>
        <span>{name}</span> <small>{type}</small>
      </h3>
      {children}
    </div>
  );
}

export function Empty({
  icon: Icon,
  title,
  action,
  children,
}: {
  readonly icon: LucideIcon;
  readonly action?: JSX.Element;
  readonly title: string;
  readonly children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <Icon size={22} aria-hidden />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

interface TabsProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly tabs: readonly {
    readonly id: Value;
    readonly text: string;
    readonly badge?: number;
    readonly alarm?: boolean;
  }[];
  readonly onChange: (value: Value) => void;
}

export function Tabs<Value extends string>({ label, value, tabs, onChange }: TabsProps<Value>): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const index = tabs.findIndex(({ id }) => id === value);
  useEffect(() => {
    const [strip, tab] = [list.current, list.current?.children[index] as HTMLElement | undefined];
    if (strip && tab) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.clientWidth) / 2;
  }, [index]);
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!move) return;
    const next = (index + move + tabs.length) % tabs.length;
    onChange(tabs[next].id);
    (list.current?.children[next] as HTMLElement | undefined)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} ref={list} onKeyDown={onKeyDown}>
      {tabs.map(({ id, text, badge, alarm }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === value}
          tabIndex={id === value ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {text}
          {badge ? <span class={alarm ? 'badge alarm' : 'badge'}>{badge}</span> : null}
        </button>
      ))}
    </div>
  );
}
