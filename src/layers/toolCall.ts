// What the real and the fake ModelTools share: a tool's parameters as the model sees them, and one call of it.
import * as Effect from 'effect/Effect'
import * as JSONSchema from 'effect/JSONSchema'
import * as ParseResult from 'effect/ParseResult'
import * as Schema from 'effect/Schema'
import { type ModelTool, type ToolAnswer, type ToolCaller, ToolFailed } from '../services/host/ModelTools.ts'

/** A problem quotes the value, which may be huge. */
const PROBLEM_CHARACTERS = 400

export function parametersOf<Input>(tool: ModelTool<Input>): object {
  const { $schema: _, ...parameters } = JSONSchema.make(tool.input)
  return parameters
}

/** Models write `null` for an argument that they mean to leave out. */
const withoutNulls = (args: unknown): unknown => JSON.parse(JSON.stringify(args ?? {}, (_, value: unknown) => value ?? undefined))

export const callTool = <Input>(
  tool: ModelTool<Input>,
  args: unknown,
  caller: ToolCaller,
): Effect.Effect<ToolAnswer, ToolFailed> =>
  Schema.decodeUnknown(tool.input, { onExcessProperty: 'error' })(withoutNulls(args)).pipe(
    Effect.mapError(error => {
      const problems = ParseResult.ArrayFormatter.formatErrorSync(error).map(
        ({ path, message }) => `${path.join('.')}: ${message}`,
      )
      return new ToolFailed({ message: `Bad arguments for ${tool.name}. ${problems.join('; ').slice(0, PROBLEM_CHARACTERS)}` })
    }),
    Effect.flatMap(input => tool.run(input, caller)),
    Effect.map(({ text, picture }) => ({ text: text.toWellFormed(), ...(picture && caller.takesPictures && { picture }) })),
  )
