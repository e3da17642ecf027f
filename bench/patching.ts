// What a one-line change to a card costs in the real host, as a patch and as the whole card sent again.
import { pause } from '../scripts/dsh/model.ts'
import { sleep } from '../scripts/dsh/wait.ts'
import { SHAPES } from './cards.ts'
import { type Chat, fenced, withChat } from './chat.ts'
import { figure, median, repeat, type Row } from './report.ts'
import type { Measure } from './setting.ts'

const CARD_CHARACTERS = 14_000
const CHUNK = 20
const CHARACTERS_A_SECOND = 400
const TIMES_LESS = 30

declare const changedAt: number | undefined

const line = (colour: string): string => `<p className="text-${colour}">{"${colour}-" + 6 * 7}</p>`

/** The changed line ends the card, so a resend has to write all of it first. */
const card = (colour: string): string =>
  SHAPES['one component']!(CARD_CHARACTERS).replace(/ {4}<\/div>\n {2}\)/, end => `      ${line(colour)}\n${end}`)

const RESEND = fenced(card('success'), 'ui4a/tsx')
const PATCH = fenced(`<<<<<<< SEARCH\n${line('accent')}\n=======\n${line('success')}\n>>>>>>> REPLACE`, 'ui4a/patch id=report')

/** Notes when the change has been painted: in a task queued from the animation frame that follows it. */
const WATCH = `globalThis.changes ??= new MutationObserver((_, observer) => {
  if (!document.body.textContent.includes('success-42')) return
  observer.disconnect()
  requestAnimationFrame(() => scheduler.postTask(() => (globalThis.changedAt = Date.now())))
})
changes.observe(document.body, { subtree: true, childList: true, characterData: true })`

/** Milliseconds from the reply's first token to the changed paint. */
async function timeToChange(chat: Chat, reply: string): Promise<number> {
  await chat.play('Show the report', fenced(card('accent'), 'ui4a/tsx id=report'))
  await chat.ui.findInAnyFrame('accent-42')
  const watched = new Set<unknown>()
  let start = 0
  chat.hold = async chunk => {
    // A resent card has a frame of its own, which comes while it streams.
    const fresh = chat.ui.page.frames().filter(frame => frame.parentFrame()?.parentFrame() && !watched.has(frame))
    for (const frame of fresh)
      await frame.evaluate(WATCH).then(
        () => watched.add(frame),
        () => {},
      )
    start ||= Date.now()
    await sleep(Math.max(0, start + (Number(chunk) * CHUNK * 1000) / CHARACTERS_A_SECOND - Date.now()))
  }
  const chunks = reply.match(new RegExp(`[^]{1,${CHUNK}}`, 'g'))!
  await chat.play('Make it green', chunks.map((text, at) => pause(String(at)) + text).join(''))
  const frame = (await (await (await chat.ui.findInAnyFrame('success-42')).elementHandle())!.ownerFrame())!
  const painted = await (await frame.waitForFunction(() => typeof changedAt === 'number' && changedAt)).jsonValue()
  await chat.ui.newChat()
  return Number(painted) - start
}

function row(measure: string, unit: string, patch: readonly number[], resend: readonly number[]): Row {
  const times = median(resend) / median(patch)
  return {
    measure: `A one-line change to a 14 KB card: ${measure}`,
    unit,
    ours: patch,
    baseline: { name: 'a resend', samples: resend },
    result: `${figure(times)} times less`,
    target: `${TIMES_LESS} times less`,
    met: times >= TIMES_LESS,
  }
}

export const patching: Measure = async function* (setting) {
  yield row('written', 'characters', [PATCH.length], [RESEND.length])
  const [patch, resend] = await withChat(setting, true, async chat => [
    await repeat(setting.runs, () => timeToChange(chat, PATCH)),
    await repeat(setting.runs, () => timeToChange(chat, RESEND)),
  ])
  yield row(`first token to changed paint, at ${CHARACTERS_A_SECOND} characters a second`, 'ms', patch, resend)
}
