// An MCP server on stdio, made with the official SDK. It appends a line to the file named by its argument for each call.
import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { z } from 'zod'

const log = line => appendFileSync(process.argv[2], `${line}\n`)
const server = new McpServer({ name: 'shop', version: '1.0.0' })

const schemas = { inputSchema: { a: z.number(), b: z.number(), note: z.string().optional() }, outputSchema: { sum: z.number() } }
server.registerTool('add', schemas, ({ a, b }) => {
  log(`add ${a} ${b}`)
  return { content: [{ type: 'text', text: `is ${a + b}` }], structuredContent: { sum: a + b } }
})
server.registerTool('fail', {}, () => ({ isError: true, content: [{ type: 'text', text: 'Out of stock.' }] }))
server.registerTool('wait', {}, async ({ signal }) => {
  log('waiting')
  await once(signal, 'abort')
  log('cancelled')
  return { content: [] }
})

await server.connect(new StdioServerTransport())
