// What every part of the interface needs from the page: its language, and a place for styles.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { Store, WritableStore } from '../../utils/store.ts'
import { feature, type Feature } from '../../services/Graph.ts'
import { Locale } from '../../services/page/Locale.ts'
import css from './ui.css'
import { language } from './words.ts'

export const addStyles = (text: string): Effect.Effect<unknown, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => document.head.appendChild(Object.assign(document.createElement('style'), { textContent: text }))),
    style => Effect.sync(() => style.remove()),
  )

/** Keeps `to` equal to `from` until the Scope closes. */
export const mirror = <A>(from: Store<A>, to: WritableStore<A>): Effect.Effect<unknown, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => {
      to.set(from.get())
      return from.subscribe(() => to.set(from.get()))
    }),
    stop => Effect.sync(stop),
  )

export const features: readonly Feature[] = [
  feature({ name: 'styles', needs: [], start: addStyles(css) }),
  feature({ name: 'language', needs: [Locale], start: Effect.flatMap(Locale, locale => mirror(locale, language)) }),
]
