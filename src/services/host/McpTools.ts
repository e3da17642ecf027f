// The tools of the MCP servers that the host is connected to, called from outside a turn.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import { classify, type FailureInput, type ServiceFailure } from '../errors.ts'

/** The host names each tool `mcp__<server>__<tool>`. */
export const MCP_PREFIX = 'mcp__'

export interface McpCall {
  /** The tool must be one that this chat has. */
  readonly chat: string
  readonly name: string
  readonly args: Readonly<Record<string, unknown>>
}

/** As the MCP server gave it. */
export interface McpResult {
  readonly content: readonly { readonly type: string; readonly text?: string }[]
  readonly structuredContent?: unknown
}

const CODES = ['TOOL_NOT_FOUND', 'TOOL_REFUSED', 'TOOL_FAILED'] as const
export type McpErrorCode = (typeof CODES)[number]

/** `TOOL_REFUSED` (denied): one of the host's policies stopped the call. `TOOL_FAILED`: the tool reported an error. */
export class McpError extends Data.TaggedError('McpError')<ServiceFailure<McpErrorCode>> {
  constructor(failure: FailureInput) {
    super(classify(CODES, failure))
  }
}

/** The host asks no one before such a call, so the caller must. Interrupting `call` cancels it on the server. */
export class McpTools extends Context.Tag('dsh-live-ui/McpTools')<
  McpTools,
  { readonly call: (call: McpCall) => Effect.Effect<McpResult, McpError> }
>() {}
