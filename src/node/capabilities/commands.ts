// Serves $dsh/exec, under the chat's own sandbox policy.
import * as Effect from 'effect/Effect'
import { APPROVAL_REQUIRED, Bash } from '../../contract/calls/capabilities.ts'
import { denied } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import * as Graph from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Shell } from '../../services/host/Shell.ts'
import { Router } from '../transport/Router.ts'
import { createQueue, sized, switchedOn } from './checks.ts'
import { NEEDS } from './offers.ts'

export const feature: Graph.Feature = Graph.feature({
  name: '$dsh/exec',
  needs: [Router, Settings, ...NEEDS['$dsh/exec']],
  start: Effect.gen(function* () {
    const router = yield* Router
    const settings = yield* Settings
    const policies = yield* SandboxPolicy
    const shell = yield* Shell
    const inTurn = createQueue('commands', LIMITS.concurrentCommands)

    yield* router.serve(Bash, ({ chat, command, approved }) => {
      const authority = Effect.gen(function* () {
        const policy = yield* policies.resolve(chat)
        yield* switchedOn('$dsh/exec', settings)
        if (settings.get().exec === 'ask' && !approved)
          return yield* denied(APPROVAL_REQUIRED, 'The reader has not allowed this card to run commands.')
        return policy
      })
      const run = Effect.flatMap(authority, policy => shell.run({ command, policy, timeoutMs: LIMITS.commandMs }))
      // Checked twice: a refusal must not wait in line, and the reader may change their mind while the command does.
      return sized('The command', command, LIMITS.commandBytes).pipe(Effect.zipRight(authority), Effect.zipRight(inTurn(run)))
    })
  }),
})
