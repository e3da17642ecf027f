// What the model is taught of $dsh/tools, and its type declarations.
import type { Teaching } from '../define.ts'

export const teaching: Teaching = {
  summary: '`callTool(name, args)` calls one of your `mcp__` tools.',
  advice: () =>
    '`callTool("mcp__server__tool", args, { signal }?)` resolves to `{ text, content, structuredContent? }`, once the reader has allowed the tool. Call it yourself once, to learn the shape of its result.',
}

export const declarations: string = `
export interface Result {
  /** The text blocks of \`content\`, joined by line breaks. */
  text: string
  content: { type: string; text?: string; data?: string; mimeType?: string }[]
  structuredContent?: unknown
}
/** Calls one of the chat's MCP tools, by its full name, once the reader has allowed it. A tool's own error rejects. */
export function callTool(name: string, args?: Record<string, unknown>, options?: { signal?: AbortSignal }): Promise<Result>`
