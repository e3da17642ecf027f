import { describe, expect, it } from 'vitest'
import { groupByRepair, type Observation } from '../../../src/checker/browser/observations.ts'
import { type Entry, STATUSES } from '../../../src/cli/ledger/file.ts'
import { listFindings } from '../../../src/cli/ledger/measure.ts'
import { enter, judge, markFixed, review } from '../../../src/cli/ledger/ratchet.ts'

const environment = { platform: 'linux-x64', browser: 'Chromium 2' }
const key = (row: number, rule = 'OVERFLOW') => `${rule} a.tsx section1/item1[${row}]:right`

const seen = (name: string, offset: number, more: Partial<Observation> = {}): Observation => ({
  key: name,
  rule: name.split(' ')[0]!,
  card: 'a.tsx',
  severity: 'warning',
  edge: 'right',
  term: 'width',
  offset,
  message: 'Too wide.',
  fix: 'Narrow it.',
  tag: 'li',
  classes: '',
  text: '',
  origin: { file: 'a.tsx', line: 1, column: 1, excerpt: '', caret: 0, component: 'Row' },
  seen: [{ width: 320, theme: 'light', offset, box: { x: 0, y: 0, width: 1, height: 1 } }],
  ...more,
})
const entry = (name: string, baseline: number, status: Entry['status'] = 'debt'): Entry => ({
  key: name,
  card: 'a.tsx',
  status,
  baseline,
  platform: 'darwin-arm64',
  browser: 'Chromium 1',
})
const measured = (...observations: Observation[]) => ({ environment, cards: new Set(['a.tsx']), observations })

describe('the gate', () => {
  it.each(STATUSES)('allows a %s entry one device pixel, and no more', status => {
    const passes = (offset: number) => judge([entry(key(1), 7.3, status)], measured(seen(key(1), offset))).passed
    expect([2, 8.3, 8.31].map(passes)).toEqual([true, true, false])
  })

  it('allows no pixel to what is not a length', () => {
    const passes = (rule: string, baseline: number, offset: number) =>
      judge([entry(key(1, rule), baseline)], measured(seen(key(1, rule), offset))).passed
    expect([passes('CONTRAST', 1, 1.05), passes('CONTRAST', 1, 1.5), passes('axe:label', 0, 1)]).toEqual([true, false, false])
  })

  it('fails on a finding with no entry', () => {
    expect(judge([entry(key(1), 9)], measured(seen(key(2), 2)))).toMatchObject({ passed: false, unlisted: [{ key: key(2) }] })
  })

  it('never takes a card that is gone for a fix, and fails if it had a contract', () => {
    const nothing = { ...measured(), cards: new Set<string>() }
    expect(judge([entry(key(1), 9)], nothing)).toMatchObject({ passed: true, better: [], unmeasured: [{ key: key(1) }] })
    expect(judge([entry(key(1), 9, 'promoted')], nothing).passed).toBe(false)
  })
})

describe('triage', () => {
  it('enters new findings, and moves no baseline up or down', () => {
    const before = [entry(key(1), 9), entry(key(2), 9)]
    const entered = enter(before, measured(seen(key(1), 50), seen(key(2), 2), seen(key(3), 4)))
    expect(entered).toMatchObject([...before, { key: key(3), status: 'new', baseline: 4, ...environment }])
    expect(review(entered, entered, 'wont-fix').map(({ status, baseline }) => `${status} ${baseline}`)).toEqual([
      'wont-fix 9',
      'wont-fix 9',
      'wont-fix 4',
    ])
  })

  it('leaves no way from promoted to fixed', () => {
    const entries = [entry(key(1), 9, 'promoted')]
    expect(() => review(entries, entries, 'debt')).toThrow('hard contract')
    expect(judge(entries, measured()).better).toEqual([])
  })
})

it('a fix takes the offset and the environment that just measured it', () => {
  const entries = [entry(key(1), 9), entry(key(2), 9), entry(key(3), 9)]
  const now = measured(seen(key(2), 3), seen(key(3), 8.5))
  expect(markFixed(entries, judge(entries, now).better, now)).toMatchObject([
    { status: 'fixed', baseline: 0, ...environment },
    { status: 'fixed', baseline: 3, ...environment },
    entries[2],
  ])
})

it('findings group by component, box term and edge, but never across statuses', () => {
  const rows = [1, 2, 3].map(row => seen(key(row), row * 2))
  const others = [
    seen(key(4), 2, { term: 'inset' }),
    seen(key(5), 2, { edge: 'left' }),
    seen(key(6), 2, { origin: { ...rows[0]!.origin, component: 'Other' } }),
  ]
  expect(groupByRepair([...rows, ...others]).map(group => group.observations.length)).toEqual([3, 1, 1, 1])
  const entries = [entry(key(1), 2), entry(key(2), 4, 'ignored'), entry(key(3), 6)]
  expect(listFindings(rows, entries).map(text => text.match(/debt|ignored/g))).toEqual([['debt', 'debt'], ['ignored']])
})
