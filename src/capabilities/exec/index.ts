// $dsh/exec: commands, under the chat's own sandbox policy.
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import { LIMITS } from '../../contract/limits.ts'
import { EXEC_MODES } from '../../contract/settings.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Shell } from '../../services/host/Shell.ts'
import { checkText } from '../checks.ts'
import { defineCapability, nodeCall } from '../define.ts'
import { declarations, teaching } from './teaching.ts'

const bash = nodeCall({
  effect: 'write',
  approval: 'module',
  subject: 'command',
  label: { en: 'Run', zh: '运行' },
  question: { en: 'This card wants to run', zh: '这张卡片想要运行' },
  queue: { name: 'commands', concurrency: LIMITS.concurrentCommands },
  input: Schema.Struct({ command: Schema.String }),
  output: Schema.Struct({
    stdout: Schema.String,
    stderr: Schema.String,
    exitCode: Schema.NullOr(Schema.Number),
    signal: Schema.NullOr(Schema.String),
    timedOut: Schema.Boolean,
    truncated: Schema.Struct({ stdout: Schema.Boolean, stderr: Schema.Boolean }),
  }),
  check: ({ command }) => checkText('The command', command, LIMITS.commandBytes),
  run: ({ command }, { chat }) =>
    Effect.gen(function* () {
      const policy = yield* (yield* SandboxPolicy).resolve(chat)
      return yield* (yield* Shell).run({ command, policy, timeoutMs: LIMITS.commandMs })
    }),
})

export const exec = defineCapability({
  name: 'exec',
  title: { en: 'Run commands', zh: '运行命令' },
  hint: { en: "In the chat's sandbox.", zh: '在会话的沙箱中运行。' },
  needs: [SandboxPolicy, Shell],
  setting: { key: 'exec', choices: EXEC_MODES },
  calls: { bash },
  teaching,
  declarations,
})
