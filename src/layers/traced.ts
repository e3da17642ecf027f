// Spans on the calls of a service.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import { shortName } from '../services/Graph.ts'

/** Each method that returns an Effect runs in a span named like `Fs.readText`. Arguments are left out: they are the reader's data. */
export function traced<Id, Service extends object>(tag: Context.Tag<Id, Service>, service: NoInfer<Service>): Service {
  const members = Object.entries(service).map(([key, member]: [string, unknown]) => {
    if (typeof member !== 'function') return [key, member]
    const method = (...input: unknown[]): unknown => {
      const result: unknown = member(...input)
      return Effect.isEffect(result) ? Effect.withSpan(result, `${shortName(tag)}.${key}`, { captureStackTrace: false }) : result
    }
    return [key, method]
  })
  return Object.fromEntries(members) as Service
}
