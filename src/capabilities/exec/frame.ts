// $dsh/exec, as a card imports it.
import type * as Declared from '$dsh/exec'
import { stubs } from '../stubs.ts'
import type { exec } from './index.ts'

const { call } = stubs<typeof exec>('exec')

export const bash: typeof Declared.bash = (command, options) => call('bash', { command }, options)
