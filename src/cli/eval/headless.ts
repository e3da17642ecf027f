// Runs one headless chat in the user's dsh, with one of eval's own plugins loaded.
import { mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { PACKAGE_ROOT } from '../../assets/packageRoot.ts'
import type { JudgeConfig, ProbeConfig } from '../../contract/probe.ts'
import { type Dsh, runDsh } from '../dsh.ts'

export interface HeadlessOptions {
  readonly dsh: Dsh
  readonly profile: string
  readonly seconds: number
  readonly signal?: AbortSignal
}

export interface Chat {
  /** A folder from `withScratch`, for all that dsh would keep of the chat. */
  readonly scratch: string
  readonly workspace: string
  readonly task: string
  readonly plugin:
    | { readonly file: 'probe.js'; readonly config: ProbeConfig }
    | { readonly file: 'judge.js'; readonly config: JudgeConfig }
}

export async function withScratch<A>(work: (scratch: string) => Promise<A>): Promise<A> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'dsh-trial-')))
  try {
    return await work(scratch)
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}

/** Returns why dsh did not end well, if it did not. */
export async function runHeadless(chat: Chat, { dsh, profile, seconds, signal }: HeadlessOptions): Promise<string | undefined> {
  const { scratch, workspace, task, plugin } = chat
  // Adds the plugin, keeps the chat and its pictures out of the user's home, and spends no tokens on a title.
  const rows = [
    {
      insert: [{ id: 'live-ui-eval', name: pathToFileURL(join(PACKAGE_ROOT, 'dist', plugin.file)).href, config: plugin.config }],
    },
    { id: 'session-persistence-jsonl', config: { root: join(scratch, 'sessions') } },
    { id: 'attachment-local', config: { dshHome: scratch } },
    { id: 'session-title-llm', disabled: true },
  ]
  const patch = join(scratch, 'overlay.yml')
  await writeFile(patch, JSON.stringify(rows))
  // Whatever the user's own default, the model may write only in this workspace.
  const env = { DSH_PERMISSION_MODE: 'workspace-write' }
  // A task that starts with a dash would be read as an option.
  const args = ['--profile', profile, '--patch', patch, task.replace(/^-/, ' -')]
  return (await runDsh(dsh, args, { cwd: workspace, env, seconds, signal })).failure
}

/** The lines of JSON that a plugin appended. A last line that dsh was killed in the middle of is dropped. */
export async function readLog<A>(file: string): Promise<A[]> {
  const lines = (await readFile(file, { encoding: 'utf8', flag: 'a+' })).split('\n').slice(0, -1)
  return lines.map(line => JSON.parse(line) as A)
}
