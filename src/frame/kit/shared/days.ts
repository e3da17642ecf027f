// Days as a calendar sees them: matching, choosing and laying out a month.

export interface DayRange {
  from?: Date
  to?: Date
}

export type Selection = Date | Date[] | DayRange | undefined
export type Mode = 'single' | 'multiple' | 'range'

/** The ways in which react-day-picker names a set of days. */
export type Matcher =
  | boolean
  | Date
  | ((day: Date) => boolean)
  | (DayRange & { before?: Date; after?: Date; dayOfWeek?: number[] })
  | Matcher[]
  | undefined

export const addDays = (day: Date, days: number): Date => new Date(day.getFullYear(), day.getMonth(), day.getDate() + days)
export const monthOf = (day: Date, months = 0): Date => new Date(day.getFullYear(), day.getMonth() + months)
export const timeOf = (day: Date): number => addDays(day, 0).getTime()

export function matches(day: Date, matcher: Matcher): boolean {
  if (!matcher || matcher === true) return matcher === true
  if (typeof matcher === 'function') return matcher(day)
  if (Array.isArray(matcher)) return matcher.some(one => matches(day, one))
  const time = timeOf(day)
  if (matcher instanceof Date) return timeOf(matcher) === time
  const { from, to = from, before, after, dayOfWeek } = matcher
  if (from && to) return timeOf(from) <= time && time <= timeOf(to)
  const isBefore = before !== undefined && time < timeOf(before)
  const isAfter = after !== undefined && time > timeOf(after)
  if (before && after && after < before) return isBefore && isAfter
  return isBefore || isAfter || (dayOfWeek?.includes(day.getDay()) ?? false)
}

/** The selection after a click on `day`. */
export function choose(mode: Mode, selection: Selection, day: Date): Selection {
  if (mode === 'single') return matches(day, selection) ? undefined : day
  if (mode === 'multiple') {
    const days = Array.isArray(selection) ? selection : []
    return matches(day, days) ? days.filter(other => !matches(day, other)) : [...days, day]
  }
  const { from, to } = (selection ?? {}) as DayRange
  if (!from || to) return { from: day, to: undefined }
  return day < from ? { from: day, to: from } : { from, to: day }
}

/** Whole weeks that cover the month. `firstDay` is 0 for Sunday. */
export function weeksOf(month: Date, firstDay: number): Date[][] {
  const lead = (month.getDay() - firstDay + 7) % 7
  const length = Math.ceil((lead + addDays(monthOf(month, 1), -1).getDate()) / 7)
  return Array.from({ length }, (_, week) => Array.from({ length: 7 }, (_, day) => addDays(month, week * 7 + day - lead)))
}
