// The capability suite on the fakes, scripted to act as a host's shell, model and search do.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import { features as CAPABILITY_FEATURES } from '../../../src/node/capabilities/features.ts'
import { LlmError } from '../../../src/services/host/Llm.ts'
import type { Command } from '../../../src/services/host/Shell.ts'
import { CASES, type World } from '../../support/capabilitySuite.ts'
import { fakeNode } from '../../support/fakeNode.ts'

/** It has no sandbox, so in a read-only chat every command fails. */
const bash = ({ command, policy }: Command) =>
  Effect.promise(async abort => {
    const script = policy.mode === 'read-only' ? 'exit 1' : command
    const child = spawn('bash', ['-c', script], { cwd: policy.workspaceRoot, detached: true })
    abort.addEventListener('abort', () => process.kill(-child.pid!, 'SIGKILL'))
    const [stdout, stderr, [exitCode, signal]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    return { stdout, stderr, exitCode, signal, timedOut: false, truncated: { stdout: false, stderr: false } }
  })

const modelFails = (code: string) => new LlmError({ code, message: code, denied: false })

const fakeWorld = Effect.map(fakeNode(CAPABILITY_FEATURES), ({ call, chat, chats, workspace, shell, llm, web }): World => {
  const model = { provider: 'fake', model: 'the-chats-own' }
  chats.set(chat, { workspaceRoot: workspace, mode: 'workspace-write', model })
  shell.answer = bash
  return {
    call,
    chat,
    workspace,
    chatModel: model.model,
    setMode: async mode => void chats.set(chat, { workspaceRoot: workspace, mode, model }),
    scriptModel(end) {
      llm.answer = (_, onText) => {
        if (end === 'unauthorised') return modelFails('AUTH')
        for (const piece of ['one ', 'two']) onText(piece)
        return { stop: Effect.void, hang: Effect.never, length: modelFails('MAX_TOKENS') }[end]
      }
    },
    modelRequests: () => llm.asked.map(asked => ({ system: asked.system, model: asked.model?.model, open: llm.running > 0 })),
    scriptSearch(sources) {
      web.answer = ({ maxResults = Infinity }) =>
        Effect.succeed({ sources: sources.slice(0, maxResults), truncated: sources.length > maxResults })
    },
  }
})

for (const [name, run] of Object.entries(CASES))
  it.scopedLive(name, () => Effect.flatMap(fakeWorld, world => Effect.promise(() => run(world))))
