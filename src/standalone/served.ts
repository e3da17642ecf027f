// What a page of the preview server is told by its script element: its chat, and the way to the node half.
import type { Call } from '../contract/call.ts'
import { post } from '../layers/http/Transport.ts'
import { connect } from '../engine/transport/connection.ts'

const { secret = '', chat = '' } = document.currentScript!.dataset

export const CHAT: string = chat
export const server: Call = connect(post('call', secret)).call
