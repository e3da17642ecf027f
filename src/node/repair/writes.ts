// Checks a canvas when a tool has written to it, and puts the findings in that tool's result.
import * as Effect from 'effect/Effect'
import { entryOf } from '../../contract/canvas.ts'
import { isError } from '../../contract/finding.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { type Notice, Turns } from '../../services/host/Turns.ts'
import { readCanvasFiles } from '../canvas/disk.ts'
import { makeWrittenCanvases } from '../canvas/written.ts'
import { Checker } from '../Checker.ts'
import { canvasNotice, describeFindings } from './notice.ts'

const start = Effect.gen(function* () {
  const checker = yield* Checker
  const writtenBy = yield* makeWrittenCanvases

  const checkCanvas = (chat: string, workspace: string, id: string): Effect.Effect<Notice | undefined> =>
    readCanvasFiles(workspace, id).pipe(
      Effect.flatMap(files => checker.findings({ entry: entryOf(id), files, phase: 'complete' }, chat)),
      Effect.match({
        onFailure: error => canvasNotice(id, [error.message], true),
        onSuccess: findings =>
          findings.length > 0 ? canvasNotice(id, describeFindings(findings), findings.some(isError)) : undefined,
      }),
    )

  yield* (yield* Turns).onToolResult(result =>
    Effect.gen(function* () {
      const canvases = yield* writtenBy(result)
      const notices = (yield* Effect.forEach(canvases, ({ workspace, id }) => checkCanvas(result.chat, workspace, id))).filter(
        notice => notice !== undefined,
      )
      return notices[0] && { summary: notices[0].summary, text: notices.map(({ text }) => text).join('\n\n') }
    }),
  )
})

export const checkingWrites: Feature = feature({ name: 'canvas checks', needs: [Turns, SandboxPolicy, Sessions, Checker], start })
