// Checks a canvas when a tool has written to it, and puts the findings in that tool's result.
import * as Effect from 'effect/Effect'
import { entryOf, parseCanvasPath } from '../../contract/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { isError } from '../../contract/finding.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { type Notice, type ToolResult, Turns } from '../../services/host/Turns.ts'
import { describeCall, namesCanvas } from '../canvas/arguments.ts'
import { listCanvases, readCanvasFiles, stampCanvas } from '../canvas/disk.ts'
import { Checker } from '../Checker.ts'
import { canvasNotice, describeFindings } from './notice.ts'

const MOST_STAMPS = 500

const start = Effect.gen(function* () {
  const policies = yield* SandboxPolicy
  const checker = yield* Checker
  /** What each chat's canvases were when it last heard of them, oldest first. */
  const stamps = new Map<string, string>()

  const isNews = (chat: string, workspace: string, id: string): Effect.Effect<boolean> =>
    Effect.map(stampCanvas(workspace, id), stamp => {
      const key = JSON.stringify([chat, workspace, id])
      const before = stamps.get(key)
      stamps.delete(key)
      stamps.set(key, stamp)
      if (stamps.size > MOST_STAMPS) stamps.delete(stamps.keys().next().value!)
      return stamp !== before
    })

  const checkCanvas = (workspace: string, id: string): Effect.Effect<Notice | undefined> =>
    readCanvasFiles(workspace, id).pipe(
      Effect.flatMap(files => checker.findings({ entry: entryOf(id), files, phase: 'complete' })),
      Effect.match({
        onFailure: error => canvasNotice(id, [error.message], true),
        onSuccess: findings =>
          findings.length > 0 ? canvasNotice(id, describeFindings(findings), findings.some(isError)) : undefined,
      }),
    )

  /** A file tool names its file. A command or a patch has written to the canvases that it mentions, if they have changed. */
  const written = ({ chat, arguments: args, failed }: ToolResult): Effect.Effect<{ workspace: string; id: string }[], Failure> =>
    Effect.gen(function* () {
      const { path, writes } = describeCall(args)
      if (path !== undefined && (!writes || failed)) return []
      const { workspaceRoot: workspace } = yield* policies.resolve(chat)
      if (path !== undefined) {
        const canvas = parseCanvasPath(path, workspace)
        return canvas ? yield* Effect.as(isNews(chat, workspace, canvas.id), [canvas]) : []
      }
      const mentioned = (yield* listCanvases(workspace)).filter(({ id }) => namesCanvas(args, id))
      return (yield* Effect.filter(mentioned, ({ id }) => isNews(chat, workspace, id))).map(({ id }) => ({ workspace, id }))
    })

  yield* (yield* Turns).onToolResult(result =>
    Effect.gen(function* () {
      // Without a policy or a readable folder, there is no canvas to speak of.
      const canvases = yield* Effect.orElseSucceed(written(result), () => [])
      const notices = (yield* Effect.forEach(canvases, ({ workspace, id }) => checkCanvas(workspace, id))).filter(
        notice => notice !== undefined,
      )
      return notices[0] && { summary: notices[0].summary, text: notices.map(({ text }) => text).join('\n\n') }
    }),
  )
})

export const checkingWrites: Feature = feature({ name: 'canvas checks', needs: [Turns, SandboxPolicy, Checker], start })
