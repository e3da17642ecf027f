// A fake of Plugins: a test reads what was provided, as another plugin would inject it.
import type * as Context from 'effect/Context'
import type { Plugins } from '../../services/host/Plugins.ts'
import { registered } from '../registered.ts'

export type FakePlugins = Context.Tag.Service<Plugins> & { readonly provided: ReadonlyMap<string, object> }

export function fakePlugins(): FakePlugins {
  const provided = new Map<string, object>()
  return {
    provided,
    provide: (name, service) =>
      registered(() => {
        provided.set(name, service)
        return () => provided.delete(name)
      }),
  }
}
