// How the page gets packages. Linking and reading are apart so that a page reads each built-in unit once, for all its cards.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

export const UnitSchema = Schema.Struct({
  id: Schema.String,
  kind: Schema.Literal('script', 'style', 'json'),
  text: Schema.String,
})

const Link = Schema.Struct({
  unit: Schema.String,
  parts: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.String })),
  member: Schema.optional(Schema.String),
  writes: Schema.optional(Schema.Array(Schema.String)),
})

const Linked = Schema.Struct({
  link: Link,
  /** For another plugin's module: the links of all that it imports, each with its specifier. */
  imported: Schema.optional(Schema.Array(Schema.Tuple(Schema.String, Link))),
  /** The ids of all the built-in units that it needs. */
  builtIn: Schema.Array(Schema.String),
  /** The units that came from the CDN, or from another plugin. */
  fetched: Schema.Array(UnitSchema),
})
export type Linked = typeof Linked.Type

/** Answers each request, in order. Packages of one call share one copy of each dependency. */
export const LinkPackages = defineCall({
  name: 'packages.link',
  input: Schema.Struct({
    requests: Schema.Array(
      Schema.Struct({ specifier: Schema.String, names: Schema.Union(Schema.Literal('all'), Schema.Array(Schema.String)) }),
    ),
  }),
  output: Schema.Array(Linked),
})

/** Answers each id, in order. */
export const ReadUnits = defineCall({
  name: 'packages.read',
  input: Schema.Struct({ ids: Schema.Array(Schema.String) }),
  output: Schema.Array(UnitSchema),
})
