// A card's calls to the node half, as the page makes them: `cardCall(call)(Bash, { chat, command: 'ls', approved: true })`.
import type { Call, CallOptions } from '../../src/contract/call.ts'
import { capabilityCall } from '../../src/contract/calls/capabilities.ts'

const spec = (module: string, name: string, streams = false) => ({ ...capabilityCall(module, name, streams), ofCard: true })

export const ReadFile = spec('$dsh/fs', 'readFile')
export const ReadBytes = spec('$dsh/fs', 'readBytes')
export const ReadDirectory = spec('$dsh/fs', 'readdir')
export const WriteFile = spec('$dsh/fs', 'writeFile')
export const Bash = spec('$dsh/exec', 'bash')
export const StreamText = spec('$dsh/ai', 'streamText', true)
export const Search = spec('$dsh/web', 'search')

/** Puts the input of the calls above in its envelope. Any other call goes as it is. */
export const cardCall = (call: Call) => (made, given, options?: CallOptions<never>) => {
  const { chat, approved = false, ...input } = given ?? {}
  return call(made, made.ofCard ? { chat, approved, input } : given, options)
}
