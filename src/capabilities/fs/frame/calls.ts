// The calls of $dsh/fs.
import { stubs } from '../../stubs.ts'
import type { fs } from '../index.ts'

export const { call, stream } = stubs<typeof fs>('fs')

/** An error like those that the calls reject with. */
export const fileError = (code: string, message: string): Error => Object.assign(new Error(message), { code, denied: false })
