// Serves Share, Import and the personal library to the page.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { CallSpec } from '../../contract/call.ts'
import * as Calls from '../../contract/calls/sharing.ts'
import type { Failure } from '../../contract/errors.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { Fs } from '../../services/host/Fs.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Canvases } from '../canvas/Canvases.ts'
import { readCanvas } from '../canvas/disk.ts'
import { writablePolicy } from '../canvas/writablePolicy.ts'
import { Capabilities } from '../capabilities/Capabilities.ts'
import { StateFiles } from '../state/StateFiles.ts'
import { Stores } from '../stores/Stores.ts'
import { Router } from '../transport/Router.ts'
import { bundleOf } from './bundle.ts'
import { freeId, installCanvas, type InstallServices } from './install.ts'
import { addToLibrary, listLibrary, readFromLibrary, removeFromLibrary } from './library.ts'

/** They bring the ZIP library and the compiler, which the host should not load at every start. */
const archive = Effect.promise(() => import('./archive.ts'))
const receiver = Effect.promise(() => import('./receive.ts'))

/** Serves a call whose handler uses the services of the feature that serves it. */
const serve = <Input, Output, Services>(
  spec: CallSpec<Input, Output>,
  handler: (input: NoInfer<Input>) => Effect.Effect<NoInfer<Output>, Failure, Services>,
): Effect.Effect<void, never, Services | Router | Scope.Scope> =>
  Effect.flatMap(Effect.zip(Router, Effect.context<Services>()), ([router, services]) =>
    router.serve(spec, input => Effect.provide(handler(input), services)),
  )

const workspaceOf = (chat: string): Effect.Effect<string, Failure, SandboxPolicy> =>
  Effect.flatMap(SandboxPolicy, policies => Effect.map(policies.resolve(chat), ({ workspaceRoot }) => workspaceRoot))

const readSubject = (
  chat: string,
  subject: Calls.Subject,
  withValues: boolean,
): Effect.Effect<Calls.Bundle, Failure, SandboxPolicy | StateFiles> =>
  Effect.gen(function* () {
    if (!('canvas' in subject)) return bundleOf(subject, withValues ? subject.values : [])
    const workspace = yield* workspaceOf(chat)
    const stored = withValues ? yield* (yield* StateFiles).read({ workspace, canvas: subject.canvas }) : []
    return bundleOf(yield* readCanvas(workspace, subject.canvas), Calls.valuesOf(stored))
  })

/** Writes through the host, under the chat's policy. */
const install = (chat: string, bundle: Calls.Bundle): Effect.Effect<string, Failure, SandboxPolicy | Fs | InstallServices> =>
  Effect.gen(function* () {
    const fs = yield* Fs
    const policy = yield* writablePolicy(yield* SandboxPolicy, chat)
    const { workspaceRoot: workspace } = policy
    return yield* installCanvas(bundle, {
      workspace,
      create: (path, text) =>
        Effect.flatMap(fs.resolve(path, workspace), target => fs.writeText(target, text, policy, { kind: 'createIfAbsent' })),
    })
  })

const sharing = feature({
  name: 'canvas sharing',
  needs: [Router, SandboxPolicy, StateFiles, Stores],
  start: Effect.gen(function* () {
    yield* serve(Calls.ShareCanvas, ({ chat, subject, withValues }) =>
      Effect.gen(function* () {
        const { name, bytes, sha256 } = yield* (yield* archive).packCanvas(yield* readSubject(chat, subject, withValues))
        return { name, sha256, zip: Buffer.from(bytes).toString('base64') }
      }),
    )
    yield* serve(Calls.ListLibrary, () => listLibrary)
    yield* serve(Calls.AddToLibrary, ({ chat, subject }) => Effect.flatMap(readSubject(chat, subject, false), addToLibrary))
    yield* serve(Calls.RemoveFromLibrary, ({ key }) => Effect.as(removeFromLibrary(key), null))
  }),
})

const importing = feature({
  name: 'canvas import',
  needs: [Router, SandboxPolicy, StateFiles, Stores, Fs, Canvases, Capabilities],
  start: Effect.gen(function* () {
    const { offers } = yield* Capabilities
    yield* serve(Calls.PreviewImport, ({ chat, from, sha256 }) =>
      Effect.gen(function* () {
        const workspace = yield* workspaceOf(chat)
        const given = 'zip' in from ? Buffer.from(from.zip, 'base64') : from.address
        const received = yield* (yield* receiver).receiveCanvas(given, sha256, offers.get())
        return { ...received, freeId: yield* freeId(workspace, received.bundle.id) }
      }),
    )
    yield* serve(Calls.InstallCanvas, ({ chat, bundle }) => install(chat, bundle))
    yield* serve(Calls.CopyFromLibrary, ({ chat, key }) => Effect.flatMap(readFromLibrary(key), bundle => install(chat, bundle)))
  }),
})

export const features: readonly Feature[] = [sharing, importing]
