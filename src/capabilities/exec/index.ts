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

const RUN = {
  effect: 'write',
  approval: 'module',
  rememberable: true,
  subject: 'command',
  label: { en: 'Run', zh: '运行' },
  question: { en: 'This card wants to run', zh: '这张卡片想要运行' },
  input: Schema.Struct({ command: Schema.String }),
  check: ({ command }: { readonly command: string }) => checkText('The command', command, LIMITS.commandBytes),
} as const

const bash = nodeCall({
  ...RUN,
  queue: { name: 'commands', concurrency: LIMITS.concurrentCommands },
  output: Schema.Struct({
    stdout: Schema.String,
    stderr: Schema.String,
    exitCode: Schema.NullOr(Schema.Number),
    signal: Schema.NullOr(Schema.String),
    timedOut: Schema.Boolean,
    truncated: Schema.Struct({ stdout: Schema.Boolean, stderr: Schema.Boolean }),
  }),
  run: ({ command }, { chat }) =>
    Effect.gen(function* () {
      const policy = yield* (yield* SandboxPolicy).resolve(chat)
      return yield* (yield* Shell).run({ command, policy, timeoutMs: LIMITS.commandMs })
    }),
})

const spawn = nodeCall({
  ...RUN,
  stoppable: true,
  queue: { name: 'long commands', concurrency: LIMITS.concurrentLongCommands },
  piece: Schema.Union(
    Schema.Struct({ started: Schema.Literal(true) }),
    Schema.Struct({ stream: Schema.Literal('stdout', 'stderr'), text: Schema.String, afterGap: Schema.Boolean }),
    Schema.Struct({ exitCode: Schema.NullOr(Schema.Number) }),
  ),
  run: ({ command }, { chat, emit }) =>
    Effect.gen(function* () {
      const policy = yield* (yield* SandboxPolicy).resolve(chat)
      // The first piece brings up Stop, which a silent command needs too.
      emit({ started: true })
      emit({ exitCode: yield* (yield* Shell).spawn({ command, policy }, emit) })
    }),
})

export const exec = defineCapability({
  name: 'exec',
  title: { en: 'Run commands', zh: '运行命令' },
  hint: { en: "In the chat's sandbox.", zh: '在会话的沙箱中运行。' },
  needs: [SandboxPolicy, Shell],
  setting: { key: 'exec', choices: EXEC_MODES },
  calls: { bash, spawn },
  teaching,
  declarations,
})
