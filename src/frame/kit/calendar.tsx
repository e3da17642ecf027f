// react-day-picker in the kit's look. It also takes the prop names of version 8, which models often write.
import { clsx } from 'clsx'
import type { ReactElement, ReactNode } from 'react'
import {
  DayPicker,
  getDefaultClassNames,
  type ChevronProps,
  type DateRange,
  type DayPickerProps,
  type Labels,
} from 'react-day-picker'
import { zhCN } from 'react-day-picker/locale/zh-CN'
import { css, DISABLED, FOCUS_RING, HOVER, onTouch } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import { isChinese, say } from './shared/part.tsx'

// A day's colours are on its cell, because that is where `modifiersClassNames` and `modifiersStyles` put the card's own.
css(`
.kit-calendar {
  --cell-size: 32px; width: fit-content; max-width: 100%; padding: 10px; font-size: 0.8125rem; ${onTouch('--cell-size: 40px; padding: 4px')}
  & :where(.rdp-months) { position: relative; display: flex; flex-wrap: wrap; align-items: start; gap: 16px }
  & :where(.rdp-month) { position: relative }
  & :where(.rdp-nav) { position: absolute; z-index: 1; inset: 0 0 auto; display: flex; justify-content: space-between; pointer-events: none }
  & :where(.rdp-button_previous, .rdp-button_next, .rdp-day_button) {
    display: grid; place-content: center; min-width: var(--cell-size); height: var(--cell-size); border-radius: var(--dsw-radius-sm); pointer-events: auto;
    &${HOVER} { background-color: var(--color-hover) }
    ${FOCUS_RING} ${DISABLED}
  }
  & :where(.rdp-month > .rdp-button_previous) { position: absolute; inset-inline-start: 0 }
  & :where(.rdp-month > .rdp-button_next) { position: absolute; top: 0; inset-inline-end: 0 }
  & :where(.rdp-month_caption) { display: grid; place-content: center; height: var(--cell-size); padding-inline: var(--cell-size); font-weight: 500 }
  & :where(.rdp-dropdowns, .rdp-caption_label) { display: flex; align-items: center; gap: 2px; white-space: nowrap }
  & :where(.rdp-dropdown_root) {
    position: relative; display: flex; height: var(--cell-size); padding-inline-start: 4px; border-radius: var(--dsw-radius-sm);
    &:where(:has(:focus-visible)) { outline: 2px solid var(--color-ring) }
  }
  & :where(.rdp-dropdown) { position: absolute; inset: 0; width: 100%; height: 100%; background-color: var(--color-popover); opacity: 0; cursor: pointer }
  & :where(.rdp-month_grid) { width: 100% }
  & :where(.rdp-weekday, .rdp-week_number, .rdp-week_number_header) { min-width: 24px; color: var(--color-muted); font-weight: 400; line-height: 28px; text-align: center }
  & :where(.rdp-day) { padding: 0; border-radius: var(--dsw-radius-sm); font-variant-numeric: tabular-nums; text-align: center }
  & :where(.rdp-day_button) { width: 100%; text-decoration: inherit }
  & :where(.rdp-outside) { color: var(--color-muted) }
  & :where(.rdp-today) { color: var(--color-accent-ink); font-weight: 600 }
  & :where(.rdp-selected:not(.rdp-hidden)) { background-color: var(--color-primary); color: var(--color-primary-foreground) }
  & :where(.rdp-range_middle:not(.rdp-hidden)) { border-radius: 0; background-color: var(--color-accent-soft); color: var(--color-label) }
  & :where(.rdp-footer) { padding-top: 8px; color: var(--color-muted) }
}
`)

interface Version8Props {
  fromDate?: Date
  toDate?: Date
  fromMonth?: Date
  toMonth?: Date
  fromYear?: number
  toYear?: number
  initialFocus?: boolean
  hideHead?: boolean
  captionLayout?: DayPickerProps['captionLayout'] | 'buttons' | 'dropdown-buttons'
  classNames?: Record<string, string | undefined>
  /** Accepted, as shadcn has it. The buttons have one look. */
  buttonVariant?: string
}

type Without<Props, Name extends PropertyKey> = Props extends unknown ? Omit<Props, Name> : never

export type CalendarProps = Without<DayPickerProps, keyof Version8Props> & Version8Props

/** Adds the card's classes to the library's, which the styles above need. Version 8's `day_today` is now `today`. */
function mergeClassNames(own: Version8Props['classNames'] = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(getDefaultClassNames()).map(([name, given]) => [name, clsx(given, own[name] ?? own[`day_${name}`])]),
  )
}

function firstDayOf(selected: Date | Date[] | DateRange | undefined): Date | undefined {
  if (Array.isArray(selected)) return selected[0]
  return selected instanceof Date ? selected : selected?.from
}

const Chevron = ({ orientation = 'left', className }: ChevronProps): ReactElement => (
  <Icon name={orientation} className={className} />
)

/** The library's own label says "6th" for a button that shows "6", so voice control cannot find it. */
const labelDayButton: Labels['labelDayButton'] = (day, { today, selected }, options) =>
  [
    today && say('Today', '今天'),
    day.toLocaleDateString(options?.locale?.code, { dateStyle: 'full' }),
    selected && say('selected', '已选择'),
  ]
    .filter(Boolean)
    .join(', ')

export function Calendar({
  fromDate,
  toDate,
  fromMonth,
  toMonth,
  fromYear,
  toYear,
  initialFocus,
  hideHead,
  captionLayout,
  buttonVariant: _,
  className,
  classNames,
  components,
  disabled,
  ...props
}: CalendarProps): ReactNode {
  const defaults = {
    mode: 'single',
    // In a range, the first click starts it, the second ends it and the third starts another. It is never undefined.
    ...(props.mode === 'range' && { required: true, resetOnSelect: true }),
    showOutsideDays: (props.numberOfMonths ?? 1) === 1,
    startMonth: fromDate ?? fromMonth ?? (fromYear === undefined ? undefined : new Date(fromYear, 0)),
    endMonth: toDate ?? toMonth ?? (toYear === undefined ? undefined : new Date(toYear, 11)),
    autoFocus: initialFocus,
    hideWeekdays: hideHead,
  }
  return (
    <DayPicker
      data-slot="calendar"
      {...({ ...defaults, ...props } as DayPickerProps)}
      defaultMonth={props.defaultMonth ?? firstDayOf('selected' in props ? props.selected : undefined)}
      locale={props.locale ?? (isChinese() ? zhCN : undefined)}
      captionLayout={captionLayout === 'buttons' ? 'label' : captionLayout === 'dropdown-buttons' ? 'dropdown' : captionLayout}
      disabled={[disabled, fromDate && { before: fromDate }, toDate && { after: toDate }]
        .flat()
        .filter(days => days !== undefined)}
      className={clsx('kit-calendar', className)}
      classNames={mergeClassNames(classNames)}
      labels={{ labelDayButton, ...props.labels }}
      components={{ Chevron, ...components }}
    />
  )
}

export { DayButton as CalendarDayButton } from 'react-day-picker'
