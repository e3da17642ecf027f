// $dsh/chat, as a card imports it.
import type * as Declared from '$dsh/chat'
import { stubs } from '../stubs.ts'
import type { chat } from './index.ts'

const { call } = stubs<typeof chat>('chat')

export const sendMessage: typeof Declared.sendMessage = text =>
  call('sendMessage', { text: String(text ?? '') }).then(
    () => true,
    () => false,
  )
