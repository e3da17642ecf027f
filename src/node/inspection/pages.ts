// The pages that are open, and how the node half has one of them look at a card.
import * as Deferred from 'effect/Deferred'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import type * as Scope from 'effect/Scope'
import type { InspectionJob, Offer, PageAnswer, PageQuestion } from '../../contract/calls/inspection.ts'

/** A tab that was closed is known for a while longer, and one in the background may ask for news only once a second. */
const OFFER_MS = 2000

type Page = (question: PageQuestion) => void

export interface ChosenPage extends Offer {
  /** Never fails. A page that closes answers with a `problem`. */
  readonly inspect: (job: InspectionJob) => Effect.Effect<PageAnswer>
}

export interface Pages {
  /** Keeps a page until it is interrupted. */
  readonly join: (page: Page) => Effect.Effect<never, never, Scope.Scope>
  readonly receive: (answer: PageAnswer) => void
  /** The page that is best placed to look at a card of that chat, if any answers. */
  readonly choose: (chat: string, canvas: string | undefined) => Effect.Effect<ChosenPage | undefined>
}

const rank = ({ hasCard, wasUsed, isVisible }: Offer): number => 4 * Number(hasCard) + 2 * Number(isVisible) + Number(wasUsed)

export function createPages(): Pages {
  const pages = new Set<Page>()
  const waiting = new Map<number, { readonly page: Page; readonly answer: Deferred.Deferred<PageAnswer> }>()
  let lastId = 0

  function receive(answer: PageAnswer): void {
    const asked = waiting.get(answer.id)
    if (asked) Deferred.unsafeDone(asked.answer, Exit.succeed(answer))
  }

  const ask = (page: Page, question: (id: number) => PageQuestion): Effect.Effect<PageAnswer> =>
    Effect.flatMap(Deferred.make<PageAnswer>(), answer => {
      const id = ++lastId
      if (!pages.has(page)) return Effect.succeed({ id, problem: 'The page was closed.' })
      waiting.set(id, { page, answer })
      page(question(id))
      return Effect.ensuring(
        Deferred.await(answer),
        Effect.sync(() => waiting.delete(id)),
      )
    })

  function leave(page: Page): void {
    pages.delete(page)
    for (const [id, asked] of waiting) if (asked.page === page) receive({ id, problem: 'The page was closed.' })
  }

  return {
    receive,
    join: page =>
      Effect.acquireRelease(
        Effect.sync(() => pages.add(page)),
        () => Effect.sync(() => leave(page)),
      ).pipe(Effect.zipRight(Effect.never)),

    choose: (chat, canvas) =>
      Effect.gen(function* () {
        const offers: ChosenPage[] = []
        const unbeatable = yield* Deferred.make<void>()
        const collect = (page: Page): Effect.Effect<unknown> =>
          Effect.flatMap(
            ask(page, id => ({ kind: 'offer', id, chat, canvas })),
            ({ offer }) => {
              if (!offer) return Effect.void
              offers.push({ ...offer, inspect: job => ask(page, id => ({ kind: 'inspect', id, job })) })
              return offer.hasCard && offer.isVisible && offer.wasUsed ? Deferred.succeed(unbeatable, undefined) : Effect.void
            },
          )
        const all = Effect.forEach([...pages], collect, { concurrency: 'unbounded' })
        yield* Effect.timeoutOption(Effect.raceFirst(all, Deferred.await(unbeatable)), OFFER_MS)
        return offers.toSorted((a, b) => rank(b) - rank(a))[0]
      }),
  }
}
