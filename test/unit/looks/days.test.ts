import { expect, it } from 'vitest'
import { choose, matches, weeksOf } from '../../../src/frame/kit/shared/days.ts'

const february = (day: number, hour = 0) => new Date(2024, 1, day, hour)

it('lays a month out in whole weeks, from either first day', () => {
  const dates = (firstDay: number) => weeksOf(february(1), firstDay).map(week => week[0]!.getDate())
  expect(dates(0)).toEqual([28, 4, 11, 18, 25])
  expect(dates(1)).toEqual([29, 5, 12, 19, 26])
  expect(weeksOf(new Date(2015, 1), 0)).toHaveLength(4)
})

it('matches days whatever their hour', () => {
  const matching = (matcher: Parameters<typeof matches>[1]) => [3, 4, 5, 6].filter(day => matches(february(day), matcher))
  expect(matching([february(4, 15), { dayOfWeek: [2] }])).toEqual([4, 6])
  expect(matching({ from: february(4, 15), to: february(5) })).toEqual([4, 5])
  expect(matching({ before: february(4, 15), after: february(5) })).toEqual([3, 6])
  expect(matching({ after: february(3), before: february(6) })).toEqual([4, 5])
  expect(matching({})).toEqual([])
})

it('chooses a range from either end, and a second click undoes a day', () => {
  expect(choose('range', { from: february(9) }, february(2))).toEqual({ from: february(2), to: february(9) })
  expect(choose('range', { from: february(2), to: february(9) }, february(4))).toEqual({ from: february(4) })
  expect(choose('single', february(2, 15), february(2))).toBeUndefined()
  expect(choose('multiple', [february(2), february(3)], february(2))).toEqual([february(3)])
})
