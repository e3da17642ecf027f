// Has the checker bind a card's literal queries to the files of its chat's workspace.
import * as Effect from 'effect/Effect'
import { bindQueries } from '../../checker/sql/bindQueries.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Checker } from '../Checker.ts'

export const checkingQueries: Feature = feature({
  name: 'query checks',
  needs: [Checker, SandboxPolicy],
  start: Effect.gen(function* () {
    const policies = yield* SandboxPolicy
    yield* (yield* Checker).add((source, chat) =>
      policies.resolve(chat).pipe(
        Effect.flatMap(({ workspaceRoot }) => Effect.tryPromise(signal => bindQueries(source, workspaceRoot, signal))),
        Effect.match({ onSuccess: ({ findings }) => findings, onFailure: () => [] }),
      ),
    )
  }),
})
