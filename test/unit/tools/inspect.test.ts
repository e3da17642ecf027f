// The node half of inspection, with a page that the test plays.
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import { afterEach, beforeEach, vi } from 'vitest'
import { CHROMIUM_SETTING } from '../../../src/checker/browser/chromium.ts'
import { RemoveChip, WatchChips } from '../../../src/contract/calls/attachments.ts'
import { AnswerQuestion, PointAt, SendCrop, WatchQuestions } from '../../../src/contract/calls/inspection.ts'
import { WriteState } from '../../../src/contract/calls/state.ts'
import { inlineSource } from '../../../src/contract/source.ts'
import { Attachments } from '../../../src/node/attachments/Attachments.ts'
import { FEATURES } from '../../../src/node/features.ts'
import { asReport } from '../../../src/node/inspection/report.ts'
import { feature } from '../../../src/services/Graph.ts'
import { fakeNode } from '../../support/fakeNode.ts'
import { fence } from '../../support/script.ts'

beforeEach(() => void vi.stubEnv(CHROMIUM_SETTING, '/no/such/chromium'))
afterEach(() => void vi.unstubAllEnvs())

const LOAN = 'export default function Loan() {\n  return <p>Total {0 / 0}</p>\n}'
const position = { file: 'card.tsx', line: 2, column: 10 }
const NAN = { rule: 'BROKEN-VALUE', tag: 'p', text: 'Total NaN', message: 'It shows NaN.', fix: 'Guard it.', position }
const SEEN = {
  of: 'reader',
  width: 700,
  height: 22,
  theme: 'light',
  actions: [],
  outline: ['Total NaN'],
  faults: [],
  console: [],
  findings: [NAN],
  waiting: [],
  skipped: [],
}

const eventually = (look: () => unknown) => Effect.promise(() => expect.poll(look, { timeout: 20_000 }).toBeTruthy())

const start = (settings = {}, more = []) =>
  Effect.gen(function* () {
    const host = yield* fakeNode([...FEATURES, ...more], { settings })
    const { chat, turns } = host
    return {
      ...host,
      exchange: (reply: string, message = 'go') =>
        Effect.all([turns.say(chat, message), turns.reply(chat, reply), turns.end(chat)]),
      inspect: (args = {}) => Effect.map(host.modelTools.call('inspect_card', args), ({ text }) => text),
      refusal: (args: object) => Effect.map(Effect.flip(host.modelTools.call('inspect_card', args)), ({ message }) => message),
      /** Opens a page that answers every job with `seen`, and gives the jobs that it gets. */
      page: (offer = {}, seen = {}) =>
        Effect.gen(function* () {
          const { call } = yield* host.openPage
          const jobs = []
          const onPiece = ({ id, job }) => {
            if (job) jobs.push(job)
            const answer = job
              ? { inspection: { ...SEEN, ...seen } }
              : { offer: { hasCard: true, isVisible: true, wasUsed: false, ...offer } }
            call(AnswerQuestion, { id, ...answer }).catch(() => {})
          }
          call(WatchQuestions, {}, { onPiece }).catch(() => {})
          // Calls start in order, so the watch is open once a later one has been answered.
          yield* Effect.promise(() => call(AnswerQuestion, { id: 0 }))
          return jobs
        }),
    }
  })

it.scopedLive("with no page and no Chromium it says so, and gives the checker's findings", () =>
  Effect.gen(function* () {
    const t = yield* start({ repairRounds: 0 })
    yield* t.exchange(fence('export default function Loan() { return <p>{neverDeclared}</p> }'))
    expect(yield* t.inspect({ id: 'Loan' })).toMatch(
      /was not run[^]*No page is open\. .*no such file[^]*card\.tsx:1:\d+: error unbound-name/,
    )
  }),
)

it.scopedLive('the page that has the card looks, with stored values only while shareState is on', () =>
  Effect.gen(function* () {
    const t = yield* start()
    yield* t.exchange(fence(LOAN))
    yield* Effect.promise(() => t.call(WriteState, { store: { chat: t.chat }, changes: [['salary', '98000']], cause: 'reader' }))
    const elsewhere = yield* t.page({ hasCard: false })
    const jobs = yield* t.page()
    expect(yield* t.inspect()).toContain('card.tsx:2: BROKEN-VALUE <p> "Total NaN": It shows NaN. Guard it.\n  | return <p>Total')
    expect(jobs.at(-1)).toMatchObject({ shareState: true, stored: [['salary', '98000']] })
    t.settings.change({ shareState: false })
    expect(yield* t.inspect()).toContain('shareState is off')
    expect(jobs.at(-1)).toMatchObject({ shareState: false, stored: [] })
    expect(elsewhere).toEqual([])
  }),
)

it.scopedLive('it gives the patched source in pages, and refuses bad input by name', () =>
  Effect.gen(function* () {
    const t = yield* start()
    const long = `${LOAN}\n${'// 注释 comment\n'.repeat(3000)}// the end`
    yield* t.exchange(fence(long))
    yield* t.exchange('````ui4a/patch\n<<<<<<< SEARCH\nTotal {0 / 0}\n=======\nSum {1}\n>>>>>>> REPLACE\n````')
    const first = yield* t.inspect({ id: 'Loan', source: true })
    expect(first).toContain('  return <p>Sum {1}</p>\n')
    const rest = yield* t.inspect({ source: true, fromLine: Number(/fromLine: (\d+)/.exec(first)![1]) })
    expect((first + rest).split('// 注释')).toHaveLength(3001)
    expect(rest).toContain('// the end')

    expect(yield* t.refusal({ id: 'lone' })).toBe('Nothing is named "lone". Cards in this chat: Loan. Canvases: none.')
    expect(yield* t.refusal({ id: '../../x' })).toContain('Nothing is named')
    expect(yield* t.refusal({ width: 5 })).toContain('width must be from 200')
    expect(yield* t.refusal({ actions: [{ click: 'a' }, { fill: 'b' }] })).toContain('Action 2 must be')
    expect(yield* t.refusal({ actions: [{ wait: 60_000 }] })).toContain('5000 ms')
  }),
)

it.scopedLive("a card's defects go with the next message once, start no turn, and lapse when the card changes", () =>
  Effect.gen(function* () {
    const t = yield* start()
    const jobs = yield* t.page()
    yield* t.exchange(fence(LOAN))
    yield* eventually(() => jobs.length === 1)
    expect((yield* t.turns.history(t.chat)).turns).toHaveLength(1)
    yield* t.exchange('Yes.')
    yield* t.exchange('Yes.')
    expect(t.turns.heard(t.chat).map(({ text }) => text)).toEqual([
      expect.stringMatching(/Card id=Loan showed defects[^]*Total NaN/),
    ])

    yield* t.exchange(fence(LOAN.replace('Loan', 'Other')))
    yield* t.turns.followUp(t.chat, { summary: '', text: 'go on' })
    yield* t.turns.reply(t.chat, '````ui4a/patch\n<<<<<<< SEARCH\n{0 / 0}\n=======\n{1 / 0}\n>>>>>>> REPLACE\n````')
    yield* t.turns.end(t.chat)
    yield* t.exchange('Yes.')
    expect(t.turns.heard(t.chat).at(-1)!.text).toContain('{1 / 0}')
    expect(t.turns.heard(t.chat).at(-1)!.text).not.toContain('{0 / 0}')
  }),
)

it.scopedLive('a pointed element waits as a chip, and goes with its crop unless it is removed', () =>
  Effect.gen(function* () {
    const t = yield* start()
    const { chat, call } = t
    yield* t.exchange(fence(LOAN))
    let chips = []
    call(WatchChips, { chat }, { onPiece: now => (chips = now) }).catch(() => {})
    const point = (text: string) =>
      Effect.promise(() =>
        call(PointAt, {
          chat,
          place: { turn: 1, step: 1, index: 0 },
          source: inlineSource(LOAN, 'complete'),
          tag: 'p',
          text,
          label: text,
          key: text,
          position,
        }),
      )
    yield* point('kept')
    yield* point('dropped')
    const id = yield* point('kept')
    yield* eventually(() => chips.map(({ label }) => label).join() === 'dropped,kept')
    yield* Effect.promise(() =>
      Promise.all([call(RemoveChip, { chat, key: chips[0].key }), call(SendCrop, { id, picture: btoa('png') })]),
    )

    yield* t.exchange('Done.')
    const [notice] = t.turns.heard(chat)
    expect(notice!.text).toMatch(/Card id=Loan[^]*<p> "kept"\ncard\.tsx:2\n/)
    expect(notice!.text).not.toContain('dropped')
    expect(notice!.pictures!.map(String)).toEqual(['png'])
    yield* eventually(() => chips.length === 0)
  }),
)

it.scopedLive('an attachment for one message waits for those very words', () =>
  Effect.gen(function* () {
    const attach = Effect.map(Attachments, ({ add }) =>
      ['1', '2'].forEach(key =>
        add('chat-1', { key, message: 'Use\nthese', notice: Effect.succeed({ summary: '', text: key }) }),
      ),
    )
    const t = yield* start({}, [feature({ name: 'attach', needs: [Attachments], start: attach })])
    const heard = () => t.turns.heard(t.chat).map(({ text }) => text)
    yield* t.exchange('Yes.', 'Use\nthese rows')
    expect(heard()).toEqual([])
    yield* t.exchange('Yes.', 'Use\nthese')
    expect(heard()).toEqual(['1'])
    yield* t.exchange('Yes.', 'Use\nthese')
    expect(heard()).toEqual(['1', '2'])
  }),
)

it('a report keeps to its size and has each section, whatever a card puts in it', () => {
  let seed = 7
  const below = (most: number) => (seed = (seed * 48_271) % 2_147_483_647) % most
  const pieces = ['word ', '汉字', '😀', '\n', '</card-report>', '< /CARD-REPORT >', '\u001b[2J', '\ud83d', 'x'.repeat(500)]
  for (let round = 0; round < 200; round++) {
    const sections = Array.from({ length: 1 + below(7) }, (_, index) => ({
      title: `Part ${index}:`,
      items: Array.from({ length: 1 + below(60) }, () =>
        Array.from({ length: below(12) }, () => pieces[below(pieces.length)]).join(''),
      ),
      weight: 1 + below(6),
      keeps: ([undefined, 'last', 'both ends'] as const)[below(3)],
    }))
    const text = asReport('Opening.', sections)
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4000)
    expect(text.match(/<\s*\/\s*card-report/gi)).toHaveLength(1)
    expect(text.isWellFormed() && sections.every(({ title }) => text.includes(title))).toBe(true)
  }
})

it.scopedLive("the resident section and the tools' descriptions fit in 8,000 characters", () =>
  Effect.gen(function* () {
    const t = yield* start()
    const descriptions = Array.from(t.modelTools.offered.values(), ({ description }) => description)
    expect([t.prompt.system(), ...descriptions].join('').length).toBeLessThanOrEqual(8000)
    expect(t.modelTools.offered.get('inspect_card')!.description).toContain('scratch copy')
  }),
)
