// Plays one case through the user's dsh, in a workspace of its own.
import { mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { CANVAS_FOLDER, canvasFile } from '../../contract/canvas.ts'
import type { Answer, ProbeConfig } from '../../contract/probe.ts'
import type { CardSource } from '../../contract/source.ts'
import { readCanvasFilesIn } from '../../node/canvas/disk.ts'
import { PACKAGE_ROOT } from '../../assets/packageRoot.ts'
import { type Dsh, runDsh, runProgram } from '../dsh.ts'
import type { Case } from './cases.ts'
import type { Outcome } from './folder.ts'
import { score } from './score.ts'

export interface TrialOptions {
  readonly dsh: Dsh
  readonly profile: string
  readonly seconds: number
  readonly signal: AbortSignal
}

const GIT_SETTINGS = ['user.name=eval', 'user.email=eval@localhost', 'commit.gpgSign=false', 'core.hooksPath=.git/none']

/** Returns why it could not. */
async function furnish(workspace: string, { files = {}, commits = [] }: Case): Promise<string | undefined> {
  await mkdir(workspace)
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(workspace, path)), { recursive: true })
    await writeFile(join(workspace, path), text)
  }
  const steps = [['init'], ['add', '.'], ...commits.map(subject => ['commit', '--allow-empty', `--message=${subject}`])]
  for (const step of commits.length > 0 ? steps : []) {
    const args = [...GIT_SETTINGS.flatMap(setting => ['-c', setting]), ...step]
    const { failure } = await runProgram('git', args, { cwd: workspace, seconds: 60 })
    if (failure !== undefined) return failure
  }
  return undefined
}

/** Adds the probe, keeps the chat out of the user's history, and spends no tokens on its title. */
const overlay = (scratch: string, config: ProbeConfig): object[] => [
  { insert: [{ id: 'live-ui-eval', name: pathToFileURL(join(PACKAGE_ROOT, 'dist/probe.js')).href, config }] },
  { id: 'session-persistence-jsonl', config: { root: join(scratch, 'sessions') } },
  { id: 'session-title-llm', disabled: true },
]

async function canvasesIn(workspace: string): Promise<CardSource[]> {
  const folder = join(workspace, CANVAS_FOLDER)
  const entries = (await readdir(folder).catch(() => [])).flatMap(name => canvasFile(name) ?? [])
  return Promise.all(
    entries.map(async ({ id, file }) => ({ entry: file, files: await readCanvasFilesIn(folder, id), phase: 'complete' })),
  )
}

export async function playTrial(item: Case, { dsh, profile, seconds, signal }: TrialOptions): Promise<Outcome> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'dsh-trial-')))
  const [workspace, patch, log] = [join(scratch, 'project'), join(scratch, 'overlay.yml'), join(scratch, 'answers.jsonl')]
  try {
    const unfurnished = await furnish(workspace, item)
    if (unfurnished !== undefined) return { leftOut: `its git history could not be made: ${unfurnished}` }
    const { earlier = [] } = item
    const [task, ...messages] = [...earlier.map(turn => turn.user), item.ask]
    const rows = overlay(scratch, { log, messages, replies: earlier.map(turn => turn.assistant) })
    await writeFile(patch, JSON.stringify(rows))
    await writeFile(log, '')

    // Whatever the user's own default, the model may write only in this workspace.
    const env = { DSH_PERMISSION_MODE: 'workspace-write' }
    // A task that starts with a dash would be read as an option.
    const args = ['--profile', profile, '--patch', patch, task.replace(/^-/, ' -')]
    const { failure } = await runDsh(dsh, args, { cwd: workspace, env, seconds, signal })
    const lines = (await readFile(log, 'utf8')).split('\n').slice(0, -1)
    const answers = lines.map(line => JSON.parse(line) as Answer)
    const canvases = await canvasesIn(workspace).catch((error: Error) => error)
    if (canvases instanceof Error) return { leftOut: `its canvas could not be read: ${canvases.message}` }
    return score(answers, canvases, failure)
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}
