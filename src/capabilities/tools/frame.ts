// $dsh/tools, as a card imports it.
import type * as Declared from '$dsh/tools'
import { stubs } from '../stubs.ts'
import type { tools } from './index.ts'

const { call } = stubs<typeof tools>('tools')

export const callTool: typeof Declared.callTool = (name, args, options) =>
  call('callTool', { name, arguments: args ?? {} }, options)
