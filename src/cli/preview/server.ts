// The node half on loopback with no dsh, and a page for its cards. Compiler, frame, packages and state are the production ones.
import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { SettingsValues } from '../../contract/settings.ts'
import { fakeSandboxPolicy } from '../../layers/fake/chats.ts'
import { minimal, type Profile, provision } from '../../layers/fake/profiles.ts'
import { type RunningHost, startOnFakes } from '../../layers/fake/start.ts'
import { httpListener, isOwnRequest } from '../../layers/http/Listener.ts'
import { readAsset } from '../../assets/dist.ts'
import { FEATURES } from '../../node/features.ts'
import type { Feature } from '../../services/Graph.ts'
import { Listener } from '../../services/host/Listener.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'

export interface PreviewOptions {
  /** `cdn` is `off` unless given. */
  readonly settings?: Partial<SettingsValues>
  /** The host's services. With the default, a card has its state, and no files, commands, model or search. */
  readonly profile?: Profile
  readonly port?: number
  /** The page's script, from src/standalone. */
  readonly script?: 'preview' | 'inspect' | 'dev'
  /** To run beside the node half's own. */
  readonly features?: readonly Feature[]
}

export interface Preview {
  /** A page with an empty `main`, and `liveUi` (see src/standalone/preview.ts). */
  readonly url: string
  readonly host: RunningHost
}

/** A store is found through its chat's workspace, which the policy names. */
const stateOnly: Profile = host => [...minimal(host), provision(SandboxPolicy, fakeSandboxPolicy(host.chats))]

export const startPreview = ({
  settings,
  profile = stateOnly,
  port = 0,
  script: name = 'preview',
  features = [],
}: PreviewOptions = {}): Effect.Effect<Preview, Error, Scope.Scope> =>
  Effect.gen(function* () {
    const listener = httpListener()
    const host = yield* startOnFakes([...FEATURES, ...features], {
      settings: { cdn: 'off', ...settings },
      profile: fake => [...profile(fake), { tag: Listener, layer: listener.layer }],
    })
    const script = yield* readAsset(name)
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>dsh-live-ui</title><link rel="icon" href="data:,"><body style="margin:0"><main></main>
<script src="preview.js" data-secret="${listener.secret}" data-chat="${host.chat}"></script>`

    const answer: RequestListener = (request, response) => {
      const send = (type: string, body: string): unknown =>
        response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body)
      if (!isOwnRequest(request)) response.writeHead(403).end()
      else if (request.url === '/call') void listener.handle(request, response)
      else if (request.url === '/preview.js') send('text/javascript', script)
      else if (request.url === '/') send('text/html', page)
      else response.writeHead(404).end()
    }
    const server = yield* Effect.acquireRelease(
      Effect.sync(() => createServer(answer)),
      open => Effect.sync(() => open.close().closeAllConnections()),
    )
    yield* Effect.tryPromise({ try: () => once(server.listen(port, '127.0.0.1'), 'listening'), catch: error => error as Error })
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, host }
  })
