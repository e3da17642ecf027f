// Settings over both of the host's generations: live fields of the row's config, or a namespace laid over that config.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { readSettings, SETTINGS_ID } from '../../../contract/settings.ts'
import { createStore } from '../../../utils/store.ts'
import { Settings } from '../../../services/host/Settings.ts'
import { registered } from '../../registered.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'
import { Config, valuesOf } from './Config.ts'

interface Namespace {
  get(): unknown
  watch(listener: (values: unknown) => void): () => unknown
}

interface FirstGeneration {
  readonly settings: { register?(name: string, schema: typeof Config, options: { base: unknown }): Namespace }
}

/** `config` is the second argument of the plugin's `apply`. */
export const layer = (config: unknown): HostLayer =>
  optional(Settings, [], (root: CordisContext) =>
    Layer.scoped(
      Settings,
      Effect.gen(function* () {
        const store = createStore(readSettings({}))
        const read = (source: unknown): void => {
          const next = readSettings(valuesOf(source))
          if (JSON.stringify(next) === JSON.stringify(store.get())) return
          const told = store.get().problems.map(problem => problem.message)
          for (const { message } of next.problems) if (!told.includes(message)) console.warn(`dsh-live-ui: ${message}`)
          store.set(next)
        }

        read(config)
        yield* registered(() => root.on('loader/volatile-update', () => read(config)))
        root.inject<FirstGeneration>(['settings'], ctx => {
          const namespace = ctx.settings.register?.(SETTINGS_ID, Config, { base: valuesOf(config) })
          if (!namespace) return
          read(namespace.get())
          ctx.effect(() => namespace.watch(read))
        })
        return { get: () => store.get().values, problems: () => store.get().problems, subscribe: store.subscribe }
      }),
    ),
  )
