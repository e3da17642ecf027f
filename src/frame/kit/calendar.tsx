// A month from which to choose a day, several days or a range.
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { Button } from './button.tsx'
import { css, DISABLED, FOCUS_RING, HOVER } from './shared/css.ts'
import {
  addDays,
  choose,
  matches,
  monthOf,
  timeOf,
  weeksOf,
  type DayRange,
  type Matcher,
  type Mode,
  type Selection,
} from './shared/days.ts'
import { Icon } from './shared/Icon.tsx'
import { part, say } from './shared/part.tsx'

css(`
.kit-calendar { position: relative; display: flex; flex-wrap: wrap; align-items: start; gap: 16px; width: fit-content; padding: 10px; font-size: 0.8125rem }
.kit-calendar-nav { position: absolute; inset: 10px 10px auto; display: flex; justify-content: space-between }
.kit-calendar-month {
  & :where(caption) { padding-bottom: 4px; font-weight: 500; line-height: 28px }
  & :where(th) { color: var(--color-muted); font-weight: 400; line-height: 28px }
}
.kit-calendar-day {
  width: 32px; height: 32px; border-radius: var(--dsw-radius-sm); font-variant-numeric: tabular-nums;
  &${HOVER} { background-color: var(--color-hover) }
  &:where([data-outside]) { color: var(--color-muted) }
  &:where([aria-current]) { color: var(--color-accent-ink); font-weight: 600 }
  &:where([aria-pressed='true']) { background-color: var(--color-primary); color: var(--color-primary-foreground) }
  &:where([data-between]) { border-radius: 0; background-color: var(--color-accent-soft); color: var(--color-label) }
  ${FOCUS_RING} ${DISABLED}
}
`)

export interface CalendarProps {
  mode?: Mode
  selected?: Selection
  onSelect?: (selection: Selection, day: Date) => void
  onDayClick?: (day: Date) => void
  required?: boolean
  disabled?: Matcher
  month?: Date
  defaultMonth?: Date
  onMonthChange?: (month: Date) => void
  numberOfMonths?: number
  showOutsideDays?: boolean
  weekStartsOn?: number
  /** One of date-fns's. */
  locale?: { code?: string; options?: { weekStartsOn?: number } }
  modifiers?: Record<string, Matcher>
  modifiersClassNames?: Record<string, string>
  className?: string
}

const KEY_DAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7, PageUp: -28, PageDown: 28 }

const Root = part('div', 'calendar')
const Day = part('button', 'calendar-day', { type: 'button' })

function firstOf(selection: Selection): Date | undefined {
  if (Array.isArray(selection)) return selection[0]
  return selection instanceof Date ? selection : selection?.from
}

export function Calendar({
  mode = 'single',
  numberOfMonths = 1,
  showOutsideDays = numberOfMonths === 1,
  ...props
}: CalendarProps): ReactNode {
  const [today] = useState(() => new Date())
  const [ownSelection, setOwnSelection] = useState(props.selected)
  const [ownMonth, setOwnMonth] = useState(props.defaultMonth ?? firstOf(props.selected) ?? today)
  const [focused, setFocused] = useState<Date>()
  const selection = props.onSelect ? props.selected : ownSelection
  const first = monthOf(props.month ?? ownMonth)
  const language = props.locale?.code ?? say('en', 'zh')
  const firstDay = props.weekStartsOn ?? props.locale?.options?.weekStartsOn ?? (language.startsWith('zh') ? 1 : 0)
  const isShown = (day?: Date): boolean => day !== undefined && first <= day && day < monthOf(first, numberOfMonths)
  const tabStop = [focused, firstOf(selection), today].find(isShown) ?? first

  function show(month: Date): void {
    setOwnMonth(month)
    props.onMonthChange?.(month)
  }

  function pick(day: Date): void {
    if (matches(day, props.disabled)) return
    const next = choose(mode, selection, day) ?? (props.required ? day : undefined)
    setOwnSelection(next)
    setFocused(day)
    props.onSelect?.(next, day)
    props.onDayClick?.(day)
  }

  function walk(event: KeyboardEvent<HTMLElement>, day: Date): void {
    const days = KEY_DAYS[event.key]
    if (days === undefined) return
    event.preventDefault()
    const root = event.currentTarget.closest('.kit-calendar')
    const next = addDays(day, days)
    flushSync(() => {
      setFocused(next)
      if (!isShown(next)) show(monthOf(first, Math.sign(days)))
    })
    root?.querySelector<HTMLElement>('.kit-calendar-day[tabindex="0"]')?.focus()
  }

  function cell(day: Date, month: Date): ReactNode {
    const isOutside = day.getMonth() !== month.getMonth()
    if (isOutside && !showOutsideDays) return null
    const { from, to } = (mode === 'range' ? (selection ?? {}) : {}) as DayRange
    const classes = Object.entries(props.modifiersClassNames ?? {}).filter(([name]) => matches(day, props.modifiers?.[name]))
    return (
      <Day
        aria-label={day.toLocaleDateString(language, { dateStyle: 'full' })}
        aria-pressed={matches(day, selection)}
        aria-current={matches(day, today) ? 'date' : undefined}
        aria-disabled={matches(day, props.disabled)}
        data-outside={isOutside || undefined}
        data-between={(matches(day, { from, to }) && !matches(day, [from, to])) || undefined}
        className={classes.map(([, className]) => className).join(' ')}
        tabIndex={!isOutside && matches(day, tabStop) ? 0 : -1}
        onClick={() => pick(day)}
        onKeyDown={event => walk(event, day)}
      >
        {day.getDate()}
      </Day>
    )
  }

  function table(month: Date): ReactNode {
    const weeks = weeksOf(month, firstDay)
    return (
      <table key={timeOf(month)} className="kit-calendar-month">
        <caption>{month.toLocaleDateString(language, { year: 'numeric', month: 'long' })}</caption>
        <thead>
          <tr>
            {weeks[0]?.map(day => (
              <th key={day.getDay()} scope="col">
                {day.toLocaleDateString(language, { weekday: 'narrow' })}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weeks.map((week, index) => (
            <tr key={index}>
              {week.map(day => (
                <td key={timeOf(day)}>{cell(day, month)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    )
  }

  const turn = (months: number, icon: 'left' | 'right', label: string): ReactNode => (
    <Button type="button" variant="ghost" size="icon-sm" aria-label={label} onClick={() => show(monthOf(first, months))}>
      <Icon name={icon} />
    </Button>
  )

  return (
    <Root className={props.className}>
      <div className="kit-calendar-nav">
        {turn(-1, 'left', say('Previous month', '上个月'))}
        {turn(1, 'right', say('Next month', '下个月'))}
      </div>
      {Array.from({ length: numberOfMonths }, (_, index) => table(monthOf(first, index)))}
    </Root>
  )
}
