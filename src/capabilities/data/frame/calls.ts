// The calls of $dsh/data.
import { stubs } from '../../stubs.ts'
import type { data } from '../index.ts'

export const { call, stream } = stubs<typeof data>('data')
