// The forms that wait for the reader. They are held here and not in a page, so a reload or a second tab finds them.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type { FormOutcome } from '../../contract/calls/asking.ts'
import { createStore, type Store, type WritableStore } from '../../utils/store.ts'

interface Waiting {
  readonly chat: string
  readonly form: string
  readonly resolve: (outcome: FormOutcome) => void
}

export class Forms extends Context.Tag('dsh-live-ui/Forms')<
  Forms,
  {
    /** Whether the host serves a page. The headless profile does not. */
    readonly hasPage: WritableStore<boolean>
    readonly waiting: Store<readonly Waiting[]>
    /** Waits for the form's outcome. Interrupting it withdraws the form. */
    readonly ask: (chat: string, form: string) => Effect.Effect<FormOutcome>
    /** False if that form does not wait. */
    readonly close: (chat: string, form: string, outcome: FormOutcome) => boolean
  }
>() {}

function make(): Context.Tag.Service<Forms> {
  const waiting = createStore<readonly Waiting[]>([])
  const remove = (entry: Waiting): void => waiting.set(waiting.get().filter(other => other !== entry))
  return {
    hasPage: createStore(false),
    waiting,
    ask: (chat, form) =>
      Effect.async(resume => {
        const entry: Waiting = { chat, form, resolve: outcome => resume(Effect.succeed(outcome)) }
        waiting.set([...waiting.get(), entry])
        return Effect.sync(() => remove(entry))
      }),
    close(chat, form, outcome) {
      const entry = waiting.get().find(other => other.chat === chat && other.form === form)
      if (!entry) return false
      remove(entry)
      entry.resolve(outcome)
      return true
    },
  }
}

export const layer: Layer.Layer<Forms> = Layer.sync(Forms, make)
