// Finds out which chats the host still has. Data is deleted on this answer, so a chat counts as deleted only when the host does
// not list it and its log is gone from the disk: the host also leaves out a log that is damaged, or of a later format.
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type * as Effect from 'effect/Effect'
import { ChatError, type ChatSummary } from '../../../services/host/Sessions.ts'
import { hostCall } from './hostCall.ts'

interface SessionQuery {
  listSessions(): Promise<readonly { readonly header: { id: string; parentSession?: string; origin?: string } }[]>
  readTitleSnapshots(ids: readonly string[]): Promise<readonly { value?: { title?: { title: string } } }[]>
}

interface Host {
  get(service: string): unknown
}

/** The host escapes any other character in a file's name, so such a log could not be found by its id. */
const PLAIN_ID = /^[\w-]+$/

/** Logs are at `<root>/<project>/<chat>`. Undefined if the host keeps them in another way, or if any folder cannot be read. */
async function namesOfLogs(ctx: Host): Promise<string[] | undefined> {
  const { root } = (ctx.get('sessionPersistence') ?? {}) as { root?: unknown }
  if (typeof root !== 'string') return undefined
  try {
    const projects = await readdir(root, { withFileTypes: true })
    const names = projects.map(entry => (entry.isFile() ? [entry.name] : readdir(join(root, entry.name))))
    return (await Promise.all(names)).flat()
  } catch {
    return undefined
  }
}

async function survey(ctx: Host, ids: readonly string[]): Promise<Map<string, ChatSummary>> {
  const query = ctx.get('sessionQuery') as SessionQuery | undefined
  if (!query) throw new Error('This host does not list its chats.')
  const headers = (await query.listSessions()).map(({ header }) => header)
  const listed = new Set(headers.map(({ id }) => id))
  const kept = [...new Set(ids)].filter(id => listed.has(id))
  const titles = new Map((await query.readTitleSnapshots(kept)).map(({ value }, at) => [kept[at], value?.title?.title]))
  const logs = await namesOfLogs(ctx)
  const isGone = (id: string): boolean => logs !== undefined && PLAIN_ID.test(id) && !logs.some(name => name.includes(id))
  const summaryOf = (id: string): ChatSummary => ({
    status: listed.has(id) ? 'kept' : isGone(id) ? 'deleted' : 'unknown',
    title: titles.get(id),
    branches: headers.flatMap(other => (other.parentSession === id && other.origin !== 'subagent' ? [other.id] : [])),
  })
  return new Map(ids.map(id => [id, summaryOf(id)]))
}

export const surveyChats = (ctx: Host, ids: readonly string[]): Effect.Effect<ReadonlyMap<string, ChatSummary>, ChatError> =>
  hostCall(
    () => survey(ctx, ids),
    ({ message, cause }) => new ChatError({ code: 'CHAT_UNREADABLE', message, cause, denied: false }),
  )
