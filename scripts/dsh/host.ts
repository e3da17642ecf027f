// A throwaway dsh: its own home and workspace, with telemetry off.
import type { SpawnOptions } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Dsh } from './install.ts'
import { launch, run, type Ended, type Running } from './process.ts'
import { until } from './wait.ts'

const WHEEL_FIX = fileURLToPath(new URL('wheel-fix.cjs', import.meta.url))

export interface Host {
  readonly version: string
  /** Holds the home and the workspace, and is removed by `dispose`. */
  readonly root: string
  readonly home: string
  readonly workspace: string
  /** Whether the page opens the workspace by itself. Otherwise the reader chooses one. */
  readonly opensWorkspace: boolean
  /** The command and the environment that this dsh runs with. */
  readonly command: Dsh['command']
  readonly env: NodeJS.ProcessEnv
  /** The address that the running web profile printed, and all its output so far. */
  readonly url: string
  readonly log: string
  /** Any dsh command, to its end. */
  dsh(args: readonly string[], options?: SpawnOptions): Promise<Ended>
  /** `source` is a .tgz or a folder. */
  addPlugin(source: string, profile?: string): Promise<void>
  /** Replaces the rows of the profile's cordis.patch.yml. */
  patch(rows: readonly object[], profile?: string): void
  headless(task: string): Promise<Ended>
  /** Boots the web profile. Pass the previous port to restart under an open page. */
  start(options?: { port?: number; args?: readonly string[] }): Promise<string>
  /** Resolves when the web profile has ended, for whatever reason. */
  ended(): Promise<Ended | undefined>
  stop(signal?: NodeJS.Signals): Promise<void>
  dispose(): Promise<void>
}

/** The variables that point dsh's model and its web search at a scripted model. */
export const modelEnv = (url: string): NodeJS.ProcessEnv => ({
  DEEPSEEK_API_KEY: 'scripted-model',
  DEEPSEEK_BASE_URL: url,
  DEEPSEEK_SEARCH_BASE_URL: `${url}/search`,
})

/** dsh sees none of the caller's environment but `extraEnv`. */
export function createHost(dsh: Dsh, extraEnv: NodeJS.ProcessEnv): Host {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-live-ui-')))
  const home = join(root, 'home')
  const user = join(root, 'user')
  const workspace = join(root, 'deepseek-harness', 'default-workspace')
  for (const folder of [home, user, workspace]) mkdirSync(folder, { recursive: true })

  // From 0.2 the page opens a default workspace under the user's Documents folder.
  const opensWorkspace = !dsh.version.startsWith('0.1.')
  const overlay = join(root, 'overlay.yml')
  const overlayRows = opensWorkspace ? [{ id: 'workspace-controller', config: { documentsDirectory: root } }] : []
  writeFileSync(overlay, JSON.stringify(overlayRows))

  const own = { DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1', PATH: dsh.path }
  const env = { HOME: user, LANG: 'C.UTF-8', ...extraEnv, ...own, NODE_OPTIONS: `--require ${JSON.stringify(WHEEL_FIX)}` }
  // A hard link would touch the file that another running host watches, and reload the plugin there.
  const installEnv = { ...process.env, ...own, npm_config_package_import_method: 'copy', npm_config_update_notifier: 'false' }

  let web: Running | undefined
  let url = ''

  const host: Host = {
    version: dsh.version,
    command: dsh.command,
    root,
    home,
    workspace,
    opensWorkspace,
    env,
    get url() {
      return url
    },
    get log() {
      return web ? web.output.stdout + web.output.stderr : ''
    },

    dsh: (args, options) =>
      launch([...dsh.command, ...args], {
        cwd: workspace,
        env: args[0] === 'plugin' ? installEnv : env,
        timeout: 180_000,
        killSignal: 'SIGKILL',
        ...options,
      }).ended,

    async addPlugin(source, profile = 'web') {
      await run([...dsh.command, 'plugin', '--profile', profile, 'add', resolve(source)], { cwd: workspace, env: installEnv })
    },

    // Replaced in one step. A running dsh could read the file while it is empty, and its watcher drops the change that follows.
    patch(rows, profile = 'web') {
      const draft = join(home, 'patch.draft')
      writeFileSync(draft, JSON.stringify(rows))
      renameSync(draft, join(home, 'profiles', profile, 'cordis.patch.yml'))
    },

    headless: task => host.dsh(['--profile', 'headless', task]),

    async start({ port = 0, args = [] } = {}) {
      const flags = ['--profile', 'web', '--patch', overlay, '--no-open', '--port', String(port), ...args]
      const started = launch([...dsh.command, ...flags], { cwd: workspace, env })
      web = started
      const printedUrl = (): string | undefined => {
        if (started.child.exitCode !== null) throw new Error(`It exited with code ${started.child.exitCode}.`)
        return started.output.stdout.match(/(http:\/\/127\.0\.0\.1:\d+\S*)\s/)?.[1]
      }
      url = await until('its address', printedUrl, 180_000).catch((error: Error) => {
        throw new Error(`dsh web did not start. ${error.message}\n${host.log}`)
      })
      return url
    },

    ended: async () => web?.ended,

    async stop(signal = 'SIGTERM') {
      const running = web
      if (!running) return
      running.child.kill(signal)
      const force = setTimeout(() => running.child.kill('SIGKILL'), 8000)
      await running.ended
      clearTimeout(force)
    },

    async dispose() {
      await host.stop()
      rmSync(root, { recursive: true, force: true })
    },
  }
  return host
}
