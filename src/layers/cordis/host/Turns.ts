// Turns, on the host's agents and their events.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as FiberSet from 'effect/FiberSet'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import { ChatClosed, type Notice, type ToolResult, type Turn, Turns } from '../../../services/host/Turns.ts'
import { makeListeners } from '../../listeners.ts'
import { registered } from '../../registered.ts'
import type { CordisContext } from '../context.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { type ModelUser, pictureBlock, takesPictures } from './pictures.ts'
import { type Block, isReaders, type Message, noticeId, type SessionEvent, textsOf, TurnLog } from './turnLog.ts'

interface Session {
  readonly id: string
  readonly header: { readonly version: number; readonly origin?: string }
  readonly events?: readonly SessionEvent[]
  snapshotEvents?(): readonly SessionEvent[]
}

interface Agent extends ModelUser {
  readonly session: Session & ModelUser['session']
  readonly inbox: { readonly nextTurn: readonly Message[]; remove(id: string): boolean }
  inject(message: Message): void
  followup(message: Message): void
}

interface Services {
  readonly agents: { get(id: string): Agent | undefined }
}

interface SessionQuery {
  readSession(id: string): Promise<{ readonly events: readonly SessionEvent[] }>
}

interface Execution {
  readonly name: string
  readonly arguments: unknown
  readonly agent?: Agent
  /** Set on a call made by a program in code mode, whose content the model never sees. */
  readonly parent?: unknown
}

interface Outcome {
  readonly content: readonly Block[]
  readonly value?: unknown
  readonly isError?: boolean
}

interface ToolDecision {
  readonly kind: string
  readonly content?: readonly Block[]
  readonly additionalContexts?: readonly Message[]
}

interface StepDecision {
  readonly kind: string
  readonly messages: readonly Message[]
}

const SUMMARY_CHARACTERS = 120

/** Format 4 rejects the kind `plugin`, and an older log with a kind of our own cannot be opened after an upgrade. */
function toMessage(plugin: string, session: Session, notice: Notice): Message {
  const producer = session.header.version >= 4 ? { kind: plugin } : { kind: 'plugin', plugin }
  const source = { ...producer, form: 'notice', summary: notice.summary.slice(0, SUMMARY_CHARACTERS).toWellFormed() }
  const message = {
    id: noticeId(notice.tag),
    role: 'user',
    content: [{ type: 'text', text: notice.text.toWellFormed() }],
    source,
  }
  return message
}

async function toMessageWithPictures(plugin: string, ctx: CordisContext, agent: Agent, notice: Notice): Promise<Message> {
  const message = toMessage(plugin, agent.session, notice)
  if (!notice.pictures?.length || !(await takesPictures(ctx, agent))) return message
  return { ...message, content: [...message.content, ...(await Promise.all(notice.pictures.map(png => pictureBlock(ctx, png))))] }
}

function withNotices(
  plugin: string,
  decision: ToolDecision,
  call: Execution,
  outcome: Outcome,
  session: Session,
  notices: Notice[],
): ToolDecision {
  // The host refuses a decision that replaces both the value and the content.
  if (call.parent !== undefined || 'value' in decision) {
    const added = notices.map(notice => toMessage(plugin, session, notice))
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), ...added] }
  }
  const added = notices.map(notice => ({ type: 'text', text: `\n\n${notice.text.toWellFormed()}` }))
  return { ...decision, content: [...(decision.content ?? outcome.content), ...added] }
}

const untilAborted = (signal: AbortSignal): Effect.Effect<never> =>
  Effect.async((resume, released) => {
    if (signal.aborted) resume(Effect.interrupt)
    else signal.addEventListener('abort', () => resume(Effect.interrupt), { signal: released })
  })

const make = (plugin: string, ctx: CordisContext<Services>): Effect.Effect<Context.Tag.Service<Turns>, never, Scope.Scope> =>
  Effect.gen(function* () {
    const runPromise = yield* FiberSet.makeRuntimePromise<never>()
    const readerMessages = makeListeners<{ chat: string; text: string }, Notice | undefined>()
    const turnEnds = makeListeners<{ chat: string; turn: Turn }, void>()
    const toolResults = makeListeners<ToolResult, Notice | undefined>()
    const loggedMessages = makeListeners<{ chat: string }, void>()
    const logs = new WeakMap<Session, TurnLog>()
    const followUps = new WeakMap<Session, string[]>()

    /** The host's turn goes on without our answer if it is stopped, or if the plugin unloads, while we work. */
    const ask = <A>(answers: Effect.Effect<A[]>, signal?: AbortSignal): Promise<A[]> =>
      runPromise(signal ? Effect.raceFirst(answers, untilAborted(signal)) : answers).catch(() => [])

    const on = (event: string, listener: (...args: never[]) => unknown): Effect.Effect<unknown, never, Scope.Scope> =>
      registered(() => ctx.on(event, listener))

    /** A host that no longer hands out its log gives us the turns from now on. */
    function logOf(session: Session): TurnLog {
      let log = logs.get(session)
      if (!log) {
        logs.set(session, (log = new TurnLog()))
        for (const event of session.snapshotEvents?.() ?? session.events ?? []) log.add(event)
      }
      return log
    }

    /** Stop keeps the inbox, so a follow-up left there would run ahead of the reader's next message. */
    function withdrawFollowUps(session: Session): void {
      for (const id of followUps.get(session) ?? []) ctx.agents.get(session.id)?.inbox.remove(id)
      followUps.delete(session)
    }

    const withAgent = <A>(chat: string, use: (agent: Agent) => A): Effect.Effect<A, ChatClosed> =>
      Effect.suspend(() => {
        const agent = ctx.agents.get(chat)
        // Newer hosts throw from an agent's methods while they shut down.
        return agent ? Effect.try({ try: () => use(agent), catch: () => new ChatClosed({ chat }) }) : new ChatClosed({ chat })
      })

    /** After a restart, a chat is only on disk until the host resumes it. */
    const storedTurns = (chat: string): Effect.Effect<readonly Turn[], ChatClosed> =>
      Effect.tryPromise({
        async try() {
          const log = new TurnLog()
          for (const event of (await (ctx.get('sessionQuery') as SessionQuery).readSession(chat)).events) log.add(event)
          return log.turns
        },
        catch: () => new ChatClosed({ chat }),
      })

    yield* on('session/event', (session: Session, event: SessionEvent) => {
      const log = logOf(session)
      log.add(event)
      if (event.type === 'user/message' || event.type === 'assistant/message') void ask(loggedMessages.ask({ chat: session.id }))
      const turn = log.turns.at(-1)
      if (event.type !== 'turn/end' || (turn?.state !== 'stopped' && turn?.state !== 'failed')) return
      // A session refuses a new event while it publishes one.
      const withdraw = Effect.zipRight(
        Effect.yieldNow(),
        Effect.sync(() => withdrawFollowUps(session)),
      )
      void ask(Effect.zipRight(withdraw, turnEnds.ask({ chat: session.id, turn })))
    })

    yield* on('agent/turn-stopping', async ({ agent, signal }: { agent: Agent; signal: AbortSignal }) => {
      const turn = logOf(agent.session).turns.at(-1)
      if (!turn) return
      const state = turn.replies.at(-1)?.unfinished ? 'cut-off' : 'completed'
      await ask(turnEnds.ask({ chat: agent.session.id, turn: { ...turn, state } }), signal)
    })

    yield* on('agent/pre-step', async ({ agent }: { agent: Agent }, next: () => Promise<StepDecision>) => {
      const { session } = agent
      const decision = await next()
      const said = decision.kind === 'enter' ? decision.messages.filter(isReaders) : []
      if (said.length === 0) return decision
      const notices = await ask(readerMessages.ask({ chat: session.id, text: said.flatMap(textsOf).join('\n') }))
      const added = await Promise.all(notices.map(notice => toMessageWithPictures(plugin, ctx, agent, notice)))
      return { ...decision, messages: [...decision.messages, ...added] }
    })

    yield* on('tools/post-execute', async (call: Execution, outcome: Outcome, next: () => Promise<ToolDecision>) => {
      const decision = await next()
      const session = call.agent?.session
      if (!session) return decision
      const failed = outcome.isError === true || decision.kind !== 'accept'
      const result = { chat: session.id, name: call.name, arguments: call.arguments, value: outcome.value, failed }
      const notices = await ask(toolResults.ask(result))
      return decision.kind === 'accept' && notices.length > 0
        ? withNotices(plugin, decision, call, outcome, session, notices)
        : decision
    })

    return {
      history: chat =>
        withAgent(chat, ({ session, inbox }) => ({
          turns: [...logOf(session).turns],
          queued: inbox.nextTurn.length > 0,
          delegated: session.header.origin === 'subagent',
        })),
      logged: chat => withAgent(chat, ({ session }) => [...logOf(session).turns]).pipe(Effect.orElse(() => storedTurns(chat))),
      onMessageLogged: loggedMessages.listen,
      inject: (chat, notice) => withAgent(chat, agent => agent.inject(toMessage(plugin, agent.session, notice))),
      followUp: (chat, notice) =>
        withAgent(chat, agent => {
          const message = toMessage(plugin, agent.session, notice)
          const waiting = agent.inbox.nextTurn.map(({ id }) => id).filter(id => followUps.get(agent.session)?.includes(id))
          followUps.set(agent.session, [...waiting, message.id])
          agent.followup(message)
        }),
      onReaderMessage: readerMessages.listen,
      onTurnEnd: turnEnds.listen,
      onToolResult: toolResults.listen,
    }
  })

/** `plugin` is the name under which the page shows a notice. */
export const layer = (plugin: string): HostLayer =>
  optional(Turns, ['agents'], (ctx: CordisContext<Services>) =>
    Layer.scoped(
      Turns,
      Effect.map(make(plugin, ctx), turns => traced(Turns, turns)),
    ),
  )
