// Plays one case through the user's dsh, in a workspace of its own.
import { mkdir, readdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { CANVAS_FOLDER, canvasFile } from '../../contract/canvas.ts'
import type { Answer, ProbeConfig, ToolUse } from '../../contract/probe.ts'
import type { CardSource } from '../../contract/source.ts'
import { readCanvasFilesIn } from '../../node/canvas/disk.ts'
import { runProgram } from '../dsh.ts'
import type { Case } from './cases.ts'
import type { Outcome } from './folder.ts'
import { type HeadlessOptions, readLog, runHeadless, withScratch } from './headless.ts'
import { score } from './score.ts'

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

async function canvasesIn(folder: string): Promise<CardSource[]> {
  const entries = (await readdir(folder).catch(() => [])).flatMap(name => canvasFile(name) ?? [])
  return Promise.all(
    entries.map(async ({ id, file }) => ({ entry: file, files: await readCanvasFilesIn(folder, id), phase: 'complete' })),
  )
}

/** `options.seconds` is the time for one request, so a case with follow-ups gets more. */
export const playTrial = (item: Case, options: HeadlessOptions): Promise<Outcome> =>
  withScratch(async scratch => {
    const workspace = join(scratch, 'project')
    const unfurnished = await furnish(workspace, item)
    if (unfurnished !== undefined) return { leftOut: `its git history could not be made: ${unfurnished}` }
    const { earlier = [], ask, followUps = [] } = item
    const [task, ...messages] = [...earlier.map(turn => turn.user), ask, ...followUps]
    const config: ProbeConfig = {
      answerLog: join(scratch, 'answers.jsonl'),
      toolLog: join(scratch, 'tools.jsonl'),
      canvases: join(workspace, CANVAS_FOLDER),
      copies: join(scratch, 'canvases'),
      replies: earlier.map(turn => turn.assistant),
      messages,
    }
    const seconds = options.seconds * (1 + followUps.length)
    const failure = await runHeadless(
      { scratch, workspace, task: task!, plugin: { file: 'probe.js', config } },
      { ...options, seconds },
    )

    const folders = [...followUps.map((_, turn) => join(config.copies, String(turn))), config.canvases]
    const canvases = await Promise.all(folders.map(canvasesIn)).catch((error: Error) => error)
    if (canvases instanceof Error) return { leftOut: `its canvas could not be read: ${canvases.message}` }
    const [answers, tools] = [await readLog<Answer>(config.answerLog), await readLog<ToolUse>(config.toolLog)]
    return score({ earlier: config.replies, answers, tools, canvases, failure })
  })
