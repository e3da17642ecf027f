#!/usr/bin/env node
// The entry of the command dsh-live-ui.
import { EXIT } from './command.ts'
import { followProxyVariables } from './proxy.ts'
import { run } from './run.ts'
import { COMMANDS } from './table.ts'

// A reader of the pipe that has had enough, such as `head`, does not change the result.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

// Node's own code for a crash is 1, which here means findings.
process.on('uncaughtException', error => {
  console.error('dsh-live-ui:', error)
  process.exit(EXIT.failed)
})

followProxyVariables()

process.exitCode = await run(COMMANDS, process.argv.slice(2))
