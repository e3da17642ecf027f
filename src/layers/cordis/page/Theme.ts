// Theme, read from the page itself: the host sets its tokens on `body`, and so does any plugin that restyles it.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Context from 'effect/Context'
import { createStore } from '../../../utils/store.ts'
import type { ThemeSnapshot } from '../../../contract/theme.ts'
import { Theme } from '../../../services/page/Theme.ts'
import { type HostLayer, optional } from '../optional.ts'

function read(): ThemeSnapshot {
  const { body } = document
  const style = getComputedStyle(body)
  // Chromium lists custom properties in the map, and Firefox in the style.
  const names = Array.from(body.computedStyleMap?.().keys() ?? style).filter(name => /^--dsw?-/.test(name))
  return {
    scheme: body.hasAttribute('data-ds-dark-theme') ? 'dark' : 'light',
    variables: Object.fromEntries(names.map(name => [name, style.getPropertyValue(name)])),
  }
}

const make = Effect.gen(function* () {
  const changes = createStore(0)
  // Reading forces a style pass, so a page with no card never does.
  let known: ThemeSnapshot | undefined
  const observer = new MutationObserver(() => {
    if (!known) return
    const next = read()
    if (JSON.stringify(next) === JSON.stringify(known)) return
    known = next
    changes.set(changes.get() + 1)
  })
  yield* Effect.addFinalizer(() => Effect.sync(() => observer.disconnect()))
  for (const element of [document.documentElement, document.body]) observer.observe(element, { attributes: true })
  observer.observe(document.head, { childList: true })
  return { get: () => (known ??= read()), subscribe: changes.subscribe } satisfies Context.Tag.Service<Theme>
})

export const layer: HostLayer = optional(Theme, [], () => Layer.scoped(Theme, make))
