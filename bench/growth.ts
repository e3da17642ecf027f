// How the cost grows with use, in the real host: a long chat, many edits, many switches of chat.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { entryOf, workspacePath } from '../src/contract/canvas.ts'
import { counter } from './cards.ts'
import { type Chat, fenced, withChat } from './chat.ts'
import { heldMegabytes } from './heap.ts'
import { figure, median, repeat, type Row } from './report.ts'
import type { Measure, Setting } from './setting.ts'

const REPLIES = 20

interface Cost {
  readonly ms: number[]
  readonly megabytes: number[]
}

/** From a reload until the last card has answered a click. With no plugin, until the last listing has taken one. */
async function openingCost(chat: Chat, setting: Setting, cards: number, withPlugin: boolean): Promise<Cost> {
  const { page } = chat.ui
  for (let reply = 0; reply < REPLIES; reply++) {
    const text = Array.from({ length: cards / REPLIES }, (_, index) => fenced(counter(`card${reply}x${index}`)))
    await chat.play(`${cards} cards`, `${text.join('')}That is all.`)
  }
  const cost: Cost = { ms: [], megabytes: [] }
  await repeat(setting.runs, async () => {
    const start = performance.now()
    await page.reload({ waitUntil: 'commit' })
    const row = page.locator(`[data-chat-flow-kind=assistant-step][data-chat-flow-key$="${REPLIES}:1"]`)
    if (withPlugin) {
      const card = row.locator('.lui-stage').last().frameLocator('iframe').frameLocator('iframe')
      await card.getByText(/^card.*-0$/).click()
      await card.getByText(/^card.*-1$/).waitFor()
    } else await row.getByText('That is all.').click()
    cost.ms.push(performance.now() - start)
    cost.megabytes.push(await heldMegabytes(setting.browser))
  })
  await chat.ui.newChat()
  return cost
}

export const longChat: Measure = async function* (setting) {
  const measure = (withPlugin: boolean): Promise<{ few: Cost; many: Cost }> =>
    withChat(setting, withPlugin, async chat => ({
      few: await openingCost(chat, setting, 20, withPlugin),
      many: await openingCost(chat, setting, 200, withPlugin),
    }))
  const [plain, ours] = [await measure(false), await measure(true)]
  for (const [key, name, unit] of [
    ['ms', 'time to interactive', 'ms'],
    ['megabytes', 'memory', 'MB'],
  ] as const) {
    const growth = ({ few, many }: typeof ours): number => median(many[key]) / median(few[key])
    yield {
      measure: `A chat of 200 cards: ${name}`,
      unit,
      ours: ours.many[key],
      baseline: { name: '20 cards', samples: ours.few[key] },
      result: `${figure(growth(ours))} times; with no plugin ${figure(growth(plain))} times, to ${figure(median(plain.many[key]))} ${unit}`,
      target: "at most 1.5, over the host's growth",
      met: growth(ours) <= 1.5 * Math.max(1, growth(plain)),
    }
  }
}

/** Memory after a tenth of the steps, and after them all. */
async function heldAfter(
  setting: Setting,
  steps: number,
  step: (count: number) => Promise<unknown>,
): Promise<[number[], number[]]> {
  const read = (): Promise<number[]> => repeat(setting.runs, () => heldMegabytes(setting.browser))
  let early: number[] = []
  for (let count = 1; count <= steps; count++) {
    await step(count)
    if (count === steps / 10) early = await read()
  }
  return [early, await read()]
}

function leakRow(what: string, steps: number, [samples, ours]: [number[], number[]], beside = ''): Row {
  const more = 100 * (median(ours) / median(samples) - 1)
  const baseline = { name: `after ${steps / 10}`, samples }
  return {
    measure: `Memory after ${steps} ${what}`,
    unit: 'MB',
    ours,
    baseline,
    result: `${figure(more)}% more${beside}`,
    target: 'within 10%',
    met: more <= 10,
  }
}

/** A switch goes to the other of two chats, each with three cards. */
const switching = (setting: Setting, withPlugin: boolean): Promise<[number[], number[]]> =>
  withChat(setting, withPlugin, async ({ ui, play }) => {
    const names = ['East', 'West']
    for (const name of names) {
      if (name !== names[0]) await ui.newChat()
      await play(name, `${['a', 'b', name].map(label => fenced(counter(label))).join('')}End of ${name}.`)
    }
    // Waiting through a locator keeps no handle to an element, which would hold its frame in memory.
    return heldAfter(setting, 50, async count => {
      const name = names[(count + 1) % 2]!
      await ui.page.getByRole('treeitem').getByText(name, { exact: true }).click()
      await ui.page.getByText(`End of ${name}.`).waitFor()
      if (withPlugin) await ui.page.locator('.lui-stage[aria-busy=false] iframe').nth(2).waitFor()
    })
  })

export const leaks: Measure = async function* (setting) {
  const edits = await withChat(setting, true, async ({ host, ui, play }) => {
    const path = workspacePath(entryOf('edited'))
    await play('Canvas', { tools: [{ name: 'write', args: { file_path: path, content: counter('edit0') } }] }, 'Ready.')
    const frames = ui.page.locator('.lui-stage iframe')
    await frames.first().waitFor()
    // A preview of the write may still lie over the canvas.
    await frames.nth(1).waitFor({ state: 'detached' })
    const canvas = frames.contentFrame().frameLocator('iframe')
    return heldAfter(setting, 200, async count => {
      writeFileSync(join(host.workspace, path), counter(`edit${count}`))
      await canvas.getByText(`edit${count}-0`).waitFor()
    })
  })
  yield leakRow('edits of a canvas', 200, edits)
  const [early, late] = await switching(setting, false)
  yield leakRow(
    'chat switches',
    50,
    await switching(setting, true),
    `; with no plugin ${figure(100 * (median(late) / median(early) - 1))}%`,
  )
}
