// Where a chat's model is working, and which canvas file a path of its tools means from there.
import { resolve } from 'node:path'
import * as Effect from 'effect/Effect'
import { type CanvasFile, parseCanvasPath } from '../../contract/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { namesCanvas, patchedFiles } from './arguments.ts'
import { canLink } from './directoryLink.ts'

export interface Place {
  readonly workspace: string
  /** Where the model's tools resolve a relative path. */
  readonly directory: string
  /** The model has left the workspace's root, and the canvas folder of `directory` stands for the workspace's. */
  readonly isLinked: boolean
}

export type FindPlace = (chat: string) => Effect.Effect<Place, Failure>

export const makeFindPlace: Effect.Effect<FindPlace, never, SandboxPolicy | Sessions> = Effect.map(
  Effect.all([SandboxPolicy, Sessions]),
  ([policies, sessions]) =>
    chat =>
      Effect.gen(function* () {
        const { workspaceRoot: workspace, mode } = yield* policies.resolve(chat)
        const { directory = workspace } = yield* sessions.get(chat)
        const hasMoved = resolve(directory) !== resolve(workspace)
        return { workspace, directory, isLinked: hasMoved && mode !== 'read-only' && canLink(workspace, directory) }
      }),
)

/** The file of one of the workspace's canvases that `path` leads to, if any. */
export function canvasAt(path: string, place: Place): (CanvasFile & { readonly workspace: string }) | undefined {
  const { workspace, directory, isLinked } = place
  const whole = /^([/\\]|[a-z]:)/i.test(path) ? path : `${directory}/${path}`
  const found = parseCanvasPath(whole, workspace) ?? (isLinked ? parseCanvasPath(whole, directory) : undefined)
  return found && { ...found, workspace }
}

/** The canvases that a patch's headers name. Undefined if the call is no patch. */
export const patchedCanvases = (args: unknown, place: Place): string[] | undefined =>
  patchedFiles(args)?.flatMap(path => canvasAt(path, place)?.id ?? [])

/** For a call with no path of its own. A patch says which files it writes. Of a command we know only what it mentions. */
export const mayHaveWritten = (args: unknown, place: Place, id: string): boolean =>
  patchedCanvases(args, place)?.includes(id) ?? namesCanvas(args, id)
