// A real dsh with or without the plugin, its page, and a model that says what it is given.
import type { Page } from 'playwright-core'
import { createHost, type Host, modelEnv } from '../scripts/dsh/host.ts'
import { serveModel, type Turn } from '../scripts/dsh/model.ts'
import { until } from '../scripts/dsh/wait.ts'
import { openUi, type Ui } from '../test/support/ui.ts'
import type { Setting } from './setting.ts'

export interface Chat {
  readonly host: Host
  readonly ui: Ui
  /** Sends a message, and returns when the turns have been played and the page is idle. A chat is titled by its first message. */
  readonly play: (message: string, ...turns: Turn[]) => Promise<void>
  /** What the stream waits for at a pause. */
  hold: (name: string) => Promise<void>
  readonly close: () => Promise<void>
}

export const fenced = (source: string, language = 'ui4a/tsx'): string => `\`\`\`\`${language}\n${source}\n\`\`\`\`\n\n`

/** Reads the processor time of the page's main thread, in ms. Other work on the machine does not count in it. */
export async function threadClock(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  return async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value
}

async function openChat({ browser, installation }: Setting, withPlugin: boolean): Promise<Chat> {
  const { dsh, plugin } = await installation()
  const script: Turn[] = []
  let title = ''
  let last = { done: true }
  const model = await serveModel({
    pace: { chunk: 4000, every: 5 },
    sources: () => [],
    hold: name => chat.hold(name),
    answer(request) {
      if (request.tools.length === 0) return title
      last = request
      return script.shift() ?? 'Noted.'
    },
  })
  const host = createHost(dsh, modelEnv(model.url))
  if (withPlugin) {
    await host.addPlugin(plugin)
    host.patch([{ id: 'live-ui', config: { cdn: 'off', repairRounds: 0 } }])
  }
  await host.start()
  const ui = await openUi(browser, host)

  const chat: Chat = {
    host,
    ui,
    hold: async () => {},
    async play(message, ...turns) {
      title = message
      script.push(...turns)
      await ui.send(message)
      await until('the reply', () => script.length === 0 && last.done, 600_000)
      await ui.idle()
    },
    async close() {
      await ui.close()
      await host.dispose()
      await model.stop()
    },
  }
  return chat
}

/** One host at a time, so that they do not share the processor. */
export async function withChat<A>(setting: Setting, withPlugin: boolean, use: (chat: Chat) => Promise<A>): Promise<A> {
  const chat = await openChat(setting, withPlugin)
  return use(chat).finally(chat.close)
}
