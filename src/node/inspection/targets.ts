// Finds the card or the canvas that the model names.
import * as Effect from 'effect/Effect'
import { canvasFile, isCanvasId, parseCanvasPath } from '../../contract/canvas.ts'
import { type CardSource, inlineSource } from '../../contract/source.ts'
import { ToolFailed } from '../../services/host/ModelTools.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { listCanvases, readCanvas } from '../canvas/disk.ts'
import { type ChatCard, ChatCards } from '../versions/ChatCards.ts'
import { asLine, cutToBytes } from './report.ts'

const MOST_NAMES = 20

export interface Target {
  /** Such as `Card id=loan`. */
  readonly subject: string
  readonly canvas?: string
  readonly source: CardSource
}

const short = (name: string): string => cutToBytes(asLine(name), 100)

export const cardTarget = ({ id, source }: ChatCard): Target => ({
  subject: `Card id=${short(id)}`,
  source: inlineSource(source, 'complete'),
})
export const canvasTarget = (canvas: string, source: CardSource): Target => ({
  subject: `Canvas ${short(canvas)}`,
  canvas,
  source,
})

/** A card of the chat comes before a canvas of the same name, which its file's name or path still finds. With no id, the newest. */
export const findTarget = (
  chat: string,
  given: string | undefined,
): Effect.Effect<Target, ToolFailed, ChatCards | SandboxPolicy> =>
  Effect.gen(function* () {
    const cards = yield* ChatCards
    const id = given?.trim().replace(/^id=/, '') || undefined
    const card = yield* cards.find(chat, id)
    if (card) return cardTarget(card)

    const { workspaceRoot } = yield* (yield* SandboxPolicy).resolve(chat)
    const canvases = (yield* listCanvases(workspaceRoot)).map(canvas => canvas.id)
    const wanted =
      id === undefined ? canvases[0] : isCanvasId(id) ? id : (parseCanvasPath(id, workspaceRoot) ?? canvasFile(id))?.id
    if (wanted !== undefined && canvases.includes(wanted)) return canvasTarget(wanted, yield* readCanvas(workspaceRoot, wanted))

    const list = (names: readonly string[]): string =>
      cutToBytes(names.slice(0, MOST_NAMES).map(short).join(', '), 1500) || 'none'
    const names = (yield* cards.list(chat)).map(other => other.id).toReversed()
    const problem = id === undefined ? 'There is no card yet.' : `Nothing is named ${JSON.stringify(short(id))}.`
    return yield* new ToolFailed({ message: `${problem} Cards in this chat: ${list(names)}. Canvases: ${list(canvases)}.` })
  }).pipe(Effect.mapError(({ message }) => new ToolFailed({ message })))
