// The preview server as the commands use it: packages from the user's cache, and no dsh behind it.
import { realpath, stat } from 'node:fs/promises'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as Scope from 'effect/Scope'
import type { Served } from '../../checker/browser/harness.ts'
import { fakeSandboxPolicy } from '../../layers/fake/chats.ts'
import { fakeFs } from '../../layers/fake/fs.ts'
import { type Profile, provision } from '../../layers/fake/profiles.ts'
import { Fs } from '../../services/host/Fs.ts'
import { Home } from '../../services/host/Home.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Settings } from '../../services/host/Settings.ts'
import { cacheFolder, cdnOf, type ServeValues } from '../options.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { type PreviewOptions, startPreview } from './server.ts'

async function folderOf(workspace: string): Promise<string> {
  if ((await stat(workspace).catch(() => undefined))?.isDirectory()) return realpath(workspace)
  throw new CannotRun(`The workspace ${workspace} is not a folder.`)
}

export async function serve(
  { cdn, workspace }: ServeValues,
  options: Pick<PreviewOptions, 'script' | 'features' | 'port'>,
): Promise<Served> {
  const settings = { cdn: cdnOf(cdn) }
  const workspaceRoot = workspace === undefined ? undefined : await folderOf(workspace)
  const profile: Profile = host => [
    provision(Settings, host.settings),
    provision(Home, { folder: cacheFolder() }),
    ...(workspaceRoot === undefined
      ? []
      : [
          provision(SandboxPolicy, fakeSandboxPolicy(new Map([[host.chat, { workspaceRoot, mode: 'read-only' }]]))),
          provision(Fs, fakeFs()),
        ]),
  ]
  const scope = Effect.runSync(Scope.make())
  const close = (): Promise<void> => Effect.runPromise(Scope.close(scope, Exit.void))
  const started = await Effect.runPromise(Effect.either(Scope.extend(startPreview({ ...options, settings, profile }), scope)))
  if (started._tag === 'Right') return { url: started.right.url, close }
  await close()
  const isTaken = (started.left as NodeJS.ErrnoException).code === 'EADDRINUSE'
  throw new CannotRun(
    isTaken ? `Port ${options.port} is in use. Choose another with --port.` : `Cannot serve: ${started.left.message}`,
  )
}
