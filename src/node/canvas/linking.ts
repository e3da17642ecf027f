// Holds the link of directoryLink.ts for as long as a tool call needs it.
import * as Effect from 'effect/Effect'
import { type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { ToolCalls } from '../../services/host/ToolCalls.ts'
import { mentionsCanvasFolder } from './arguments.ts'
import { createDirectoryLinks } from './directoryLink.ts'
import { makeFindPlace } from './place.ts'

const start = Effect.gen(function* () {
  const findPlace = yield* makeFindPlace
  const links = createDirectoryLinks()
  const running = new Set<{ readonly chat: string; readonly call: string; readonly release: () => void }>()

  function release(isOver: (held: { readonly chat: string; readonly call: string }) => boolean): void {
    for (const held of running) if (isOver(held) && running.delete(held)) held.release()
  }

  yield* Effect.addFinalizer(() => Effect.sync(() => release(() => true)))
  yield* (yield* ToolCalls).observe({
    onArguments() {},
    onStart: ({ chat, call, arguments: args }) =>
      Effect.gen(function* () {
        if (!mentionsCanvasFolder(args)) return
        const { workspace, directory, isLinked } = yield* findPlace(chat)
        if (isLinked) running.add({ chat, call, release: yield* Effect.try(() => links.hold(workspace, directory)) })
      }).pipe(Effect.ignoreLogged),
    onEnd: ({ chat, call }) => Effect.sync(() => release(held => held.chat === chat && held.call === call)),
    onAbandon: chat => release(held => held.chat === chat),
  })
})

export const linking: Feature = feature({
  name: 'canvases from another directory',
  needs: [ToolCalls, SandboxPolicy, Sessions],
  start,
})
