// The calls behind $dsh/fs, $dsh/exec, $dsh/ai and $dsh/web. The page adds `chat` and `approved`; a card supplies the rest.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

const chat = Schema.String
const path = Schema.String

export const ReadFile = defineCall({ name: 'fs.readFile', input: Schema.Struct({ chat, path }), output: Schema.String })

/** The output is base64. */
export const ReadBytes = defineCall({ name: 'fs.readBytes', input: Schema.Struct({ chat, path }), output: Schema.String })

export const ReadDirectory = defineCall({
  name: 'fs.readdir',
  input: Schema.Struct({ chat, path }),
  output: Schema.Array(
    Schema.Struct({ name: Schema.String, type: Schema.Literal('file', 'directory'), size: Schema.optional(Schema.Number) }),
  ),
})

export const WriteFile = defineCall({
  name: 'fs.writeFile',
  input: Schema.Struct({ chat, path, text: Schema.String }),
  output: Schema.Null,
})

/** The code with which a command that is not `approved` is refused while `exec` is `ask`. The page then asks the reader. */
export const APPROVAL_REQUIRED = 'APPROVAL_REQUIRED'

export const Bash = defineCall({
  name: 'exec.bash',
  input: Schema.Struct({ chat, command: Schema.String, approved: Schema.Boolean }),
  output: Schema.Struct({
    stdout: Schema.String,
    stderr: Schema.String,
    exitCode: Schema.NullOr(Schema.Number),
    signal: Schema.NullOr(Schema.String),
    timedOut: Schema.Boolean,
    truncated: Schema.Struct({ stdout: Schema.Boolean, stderr: Schema.Boolean }),
  }),
})

export const StreamText = defineCall({
  name: 'ai.streamText',
  input: Schema.Struct({ chat, prompt: Schema.String, system: Schema.optional(Schema.String) }),
  piece: Schema.String,
  output: Schema.Null,
})

const optionalText = Schema.optional(Schema.String)

export const Search = defineCall({
  name: 'web.search',
  input: Schema.Struct({ chat, query: Schema.String, maxResults: Schema.optional(Schema.Int.pipe(Schema.positive())) }),
  output: Schema.Struct({
    content: optionalText,
    sources: Schema.Array(
      Schema.Struct({ url: Schema.String, title: optionalText, snippet: optionalText, publishedAt: optionalText }),
    ),
    truncated: Schema.Boolean,
  }),
})
