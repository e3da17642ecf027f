// The frame's one line to the page. The boot script leaves the port in a global, which is gone before any card code runs.
import type { FromFrame, ToFrame } from '../contract/bridge.ts'

const boot = globalThis as { cardPort?: MessagePort }
const port = boot.cardPort!
delete boot.cardPort

export const post: (message: FromFrame) => void = port.postMessage.bind(port)

export function listen(listener: (message: ToFrame) => void): void {
  port.onmessage = (event: MessageEvent<ToFrame>) => listener(event.data)
}

export type Post = typeof post
