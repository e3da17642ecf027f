// The frame's inspector tool: reads a running card, acts on a scratch copy, and lets the reader point.
import type { FrameTool } from '../../contract/frameTools.ts'
import { passwordsOf } from '../../frame/tools/passwords.ts'
import { act } from './act.ts'
import { type Pointing, startPointing } from './point.ts'
import { read } from './read.ts'
import { rest } from './rest.ts'

const inspector: FrameTool<'inspector'> = frame => {
  let pointing: Pointing | undefined
  return request => {
    switch (request.kind) {
      case 'rest':
        return rest(request.ms)
      case 'read':
        return read(frame)
      case 'act':
        return act(request.action)
      case 'holdsPassword':
        return passwordsOf(frame).anyTyped
      case 'point':
        pointing?.onKey('Escape', false)
        return (pointing = startPointing(frame)).picked
      case 'pointKey':
        return pointing?.onKey(request.key, request.shiftKey) ?? ''
    }
  }
}
export default inspector
