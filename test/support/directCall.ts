// Calls a real host's node half as its page does, with no card in between.
import { onTestFinished } from 'vitest'
import { connect } from '../../src/engine/transport/connection.ts'
import { OWN, SHARED } from '../../src/layers/cordis/channel.ts'
import { cardCall } from './cardCalls.ts'
import { hostName, type Stage, tool } from './host.ts'

const { channel, endpoint } = hostName === 'oldest' ? OWN : SHARED

/** What the page posts, with its login. */
export async function pageRequest(stage: Stage, payload: unknown) {
  const cookies = await stage.page.context().cookies()
  return {
    url: new URL(`${channel}/${endpoint}`, stage.host.url),
    headers: { 'content-type': 'application/json', cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') },
    body: JSON.stringify({ type: 'client-request', rpcId: 'test', method: endpoint, payload }),
  }
}

export function directCall(stage: Stage) {
  const connection = connect(async (request, signal) => {
    const { url, ...init } = await pageRequest(stage, request)
    const response = await fetch(url, { method: 'POST', ...init, signal })
    return (await response.json()).result.value
  })
  onTestFinished(connection.close)
  return cardCall(connection.call)
}

/** Plays a turn in the page's chat, and gives that chat's id. */
export async function beginChat(stage: Stage) {
  await stage.play(tool('bash', { command: 'echo $DSH_SESSION_ID', description: 'Name the chat' }), 'Named.')
  return stage.turns.at(-1)!.toolResults.at(-1)!.split('\n')[0]!
}
