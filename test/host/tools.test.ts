// $dsh/tools, against a real MCP server that the host starts.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject } from 'vitest'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'
import { capabilityCall } from '../../src/contract/calls/capabilities.ts'
import { refusal, soon } from '../support/capabilitySuite.ts'
import { beginChat, directCall } from '../support/directCall.ts'
import { hostName, test } from '../support/host.ts'

function mcpServer() {
  const file = join(mkdtempSync(join(inject('runFolder'), 'mcp-')), 'calls.log')
  writeFileSync(file, '')
  const args = [join(PACKAGE_ROOT, 'test/support/mcpServer.mjs'), file]
  const config = { transport: 'stdio', serverName: 'shop', command: process.execPath, args }
  return {
    patch: [{ insert: [{ id: 'shop', name: '@deepseek-ai/dsh-mcp-client', config }] }],
    log: () => readFileSync(file, 'utf8'),
  }
}

const CARD = `import { callTool } from "$dsh/tools"
export default function Shop() {
  const [out, setOut] = useState("")
  const run = (name, args) => () => callTool(name, args).then(
    result => setOut(result.text + " sum-" + result.structuredContent.sum),
    error => setOut(error.code + " " + error.message),
  )
  return <div>
    <button onClick={run("mcp__shop__add", { a: 2, b: 3, note: "<b>bold</b>" })}>{"add-" + 1}</button>
    <button onClick={run("mcp__shop__add", { a: 4, b: 5 })}>{"add-" + 2}</button>
    <button onClick={run("mcp__shop__fail")}>{"fail-" + 1}</button>
    <button onClick={run("bash", { command: "true" })}>{"bash-" + 1}</button>
    <p>{out}</p>
  </div>
}`

test('a card calls an MCP tool once the reader has allowed that tool', async ({ ownStage }) => {
  const { patch, log } = mcpServer()
  const stage = await ownStage({ patch })
  const chat = await beginChat(stage)
  await stage.card(CARD)
  expect(stage.turns.at(-1)!.system).toContain('$dsh/tools')
  const bar = stage.page.getByRole('group', { name: 'This card wants to use a tool' })

  await stage.click('add-1')
  await bar.getByText('"note": "<b>bold</b>"').waitFor()
  expect(log()).toBe('')
  await stage.agree('Allow')
  await stage.see('is 5 sum-5')
  await stage.click('add-2')
  await stage.see('is 9 sum-9')

  await stage.click('fail-1')
  await stage.button('Deny').click()
  await stage.see(/^TOOLS_DENIED/)
  await stage.click('fail-1')
  await stage.agree('Allow')
  await stage.see(/^TOOL_FAILED .*Out of stock/)
  await stage.click('bash-1')
  await stage.see(/^TOOL_NOT_FOUND/)

  const call = directCall(stage)
  const callTool = (name: string, args = {}, signal?: AbortSignal) =>
    call(capabilityCall('$dsh/tools', 'callTool', false), { chat, approved: true, input: { name, arguments: args } }, { signal })
  await expect(callTool('mcp__shop__sell')).rejects.toThrow('It has mcp__shop__add')
  const stop = new AbortController()
  const waiting = refusal(callTool('mcp__shop__wait', {}, stop.signal))
  await soon(() => expect(log()).toContain('waiting'))
  stop.abort()
  await waiting
  await soon(() => expect(log()).toBe('add 2 3\nadd 4 5\nwaiting\ncancelled\n'))

  // After a restart the chat is only on disk.
  await stage.restartHost()
  await soon(async () => expect((await callTool('mcp__shop__add', { a: 1, b: 1 })).text).toBe('is 2'))
})

test('it works in code mode, where the model cannot call a tool directly', async ({ ownStage }) => {
  const stage = await ownStage({ patch: mcpServer().patch, env: { DSH_TOOLS_MODE: hostName === 'oldest' ? 'code' : 'ptc' } })
  await stage.card(CARD)
  expect(stage.turns.at(-1)!.tools).toContain('run_code')
  await stage.click('add-2')
  await stage.agree('Allow')
  await stage.see('is 9 sum-9')
})
