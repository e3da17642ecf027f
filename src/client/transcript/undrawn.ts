// When cards cannot be attached, the host shows their source. This tells the reader why.
import * as Effect from 'effect/Effect'
import { createStore } from '../../utils/store.ts'
import { feature, type Feature, Graph } from '../../services/Graph.ts'
import { Listings } from '../../services/page/Listings.ts'
import { language } from '../ui/words.ts'

/** The host has let the plugin draw a reply. */
export const drawing = createStore(false)

export const LOOK_EVERY_MS = 2000

const NOTES = {
  en: (reason = 'this version of dsh does not let it draw in replies') =>
    `dsh-live-ui cannot show this card: ${reason}. Update the plugin, or run "dsh-live-ui doctor".`,
  zh: (reason = '此版本的 dsh 不允许它在回复中绘制') =>
    `dsh-live-ui 无法显示这张卡片：${reason}。请更新插件，或运行“dsh-live-ui doctor”。`,
}

export const undrawnCards: Feature = feature({
  name: 'notes on undrawn cards',
  needs: [Listings],
  start: Effect.gen(function* () {
    const { explain } = yield* Listings
    const graph = yield* Graph
    function look(): void {
      const off = graph.status().find(({ name, on }) => !on && ['Caller', 'Cards', 'inline cards'].includes(name))
      explain(drawing.get() ? undefined : NOTES[language.get()](off && `${off.name} ${off.reason}`))
    }
    yield* Effect.addFinalizer(() => Effect.sync(() => explain()))
    yield* Effect.forkScoped(Effect.forever(Effect.delay(Effect.sync(look), LOOK_EVERY_MS)))
  }),
})
