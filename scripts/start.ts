// `npm start`: the real dsh web with the plugin, in a throwaway home.
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { wholeNumber } from '../src/cli/command.ts'
import { PACKAGE_ROOT } from '../src/assets/packageRoot.ts'
import { CACHE } from './dsh/cache.ts'
import { createHost, modelEnv, type Host } from './dsh/host.ts'
import { dshOnPath, installHost } from './dsh/install.ts'
import { packPlugin } from './dsh/pack.ts'
import { run } from './dsh/process.ts'
import { EXAMPLES_FOLDER } from './replay/examples.ts'
import { MENU, REPLAY_ROWS, startReplayModel } from './replay/model.ts'
import { missingPrograms } from './system.ts'

/** Gives the file browser and the git history something to show: a clone of this project, or without git its examples. */
const furnish = (workspace: string): Promise<unknown> =>
  run(['git', 'clone', '--quiet', '--depth', '100', pathToFileURL(PACKAGE_ROOT).href, workspace]).catch(() =>
    cp(EXAMPLES_FOLDER, join(workspace, 'examples'), { recursive: true }),
  )

function welcome(host: Host, replayed: boolean): string {
  const lines = [
    `dsh ${host.version} is running with dsh-live-ui. Open:\n\n  ${host.url}\n`,
    replayed
      ? `Model: the built-in replay model, since DEEPSEEK_API_KEY is not set. Say hello, or ask for: ${MENU}.`
      : 'Model: DeepSeek, with your DEEPSEEK_API_KEY.',
    `Workspace: ${host.workspace}${host.opensWorkspace ? '' : ' (choose it in the page)'}`,
    missingPrograms(['bubblewrap']).length > 0 &&
      'bubblewrap is missing, so dsh may refuse to run commands (Debian: sudo apt-get install bubblewrap).',
    'Ctrl+C stops it, and deletes its home and workspace.',
  ]
  return `\n${lines.filter(Boolean).join('\n')}`
}

async function start(): Promise<number> {
  const { values } = parseArgs({ options: { port: { type: 'string', default: '0' } } })
  const port = wholeNumber('port', values.port, 0, 65_535)
  // The wheel's dsh will not even print its version without a home.
  const dsh = (await dshOnPath({ ...process.env, DSH_HOME: CACHE })) ?? (await installHost('current'))
  const replay = process.env.DEEPSEEK_API_KEY ? undefined : await startReplayModel({ workspace: () => host.workspace })
  const host: Host = createHost(dsh, { ...process.env, ...(replay && modelEnv(replay.url)) })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void host.dispose().then(() => process.exit(0)))

  try {
    console.error('Building the plugin.')
    const packed = process.env.DSH_LIVE_UI_PACKED ?? (await packPlugin(host.root))
    console.error(`Installing it into dsh ${dsh.version}.`)
    await Promise.all([host.addPlugin(packed), furnish(host.workspace)])
    if (replay) host.patch([...REPLAY_ROWS, { id: 'live-ui', config: { cdn: 'off' } }])
    console.error('Starting dsh.')
    await host.start({ port })
    console.log(welcome(host, replay !== undefined))
    const ended = await host.ended()
    if (ended?.code) console.error(`dsh ended with code ${ended.code}.\n${host.log}`)
    return ended?.code ? 1 : 0
  } finally {
    await host.dispose()
    await replay?.stop()
  }
}

process.exitCode = await start().catch((error: Error) => {
  console.error(error.message)
  return 1
})
