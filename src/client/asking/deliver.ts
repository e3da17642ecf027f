// Sends a card's message: its words through the host, and its data through the node half, which also follows it to the model.
import type { Call } from '../../contract/call.ts'
import { AnnounceMessage, FollowMessage } from '../../contract/calls/attachments.ts'
import type { SendOptions } from '../../engine/cards/types.ts'
import { dataLabel } from './words.ts'

export async function deliver(
  call: Call,
  chat: string,
  text: string,
  { data: json, onState }: SendOptions,
  sendWords: () => Promise<void>,
): Promise<void> {
  const data = json === undefined ? undefined : { json, label: dataLabel(json) }
  // Words alone are sent without the node half too. Words that speak of data must not go without it.
  const key = await call(AnnounceMessage, { chat, text, data }).catch((error: unknown) =>
    data ? Promise.reject(error) : undefined,
  )

  function follow(accepted: boolean): void {
    if (key === undefined) return
    const tell = accepted ? onState : undefined
    call(FollowMessage, { chat, key, accepted }, { onPiece: tell }).then(tell, () => tell?.(undefined))
  }

  try {
    await sendWords()
  } catch (error) {
    follow(false)
    throw error
  }
  if (key === undefined) onState?.('sent')
  follow(true)
}
