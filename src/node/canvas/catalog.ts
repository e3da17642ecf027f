// The stored formats behind the list of canvases: pins and last use, and pictures.
import * as Schema from 'effect/Schema'
import type { Format } from '../stores/Stores.ts'

const Usage = Schema.Struct({
  id: Schema.String,
  usedAt: Schema.optional(Schema.Number),
  pinned: Schema.optional(Schema.Boolean),
})
export type Usage = typeof Usage.Type

const Catalog = Schema.Struct({
  canvases: Schema.Array(Usage),
  /** Earlier folders of the workspace whose values the reader did not want. */
  declined: Schema.Array(Schema.String),
})
export type Catalog = typeof Catalog.Type

/** One store for a workspace, so that a long list is one read. */
export const CATALOG: Format<Catalog> = { name: 'catalog', version: 1, schema: Catalog, empty: { canvases: [], declined: [] } }

export const usageOf = ({ canvases }: Catalog, id: string): Usage | undefined => canvases.find(usage => usage.id === id)

export const withoutUsage = (catalog: Catalog, id: string): Catalog =>
  usageOf(catalog, id) ? { ...catalog, canvases: catalog.canvases.filter(usage => usage.id !== id) } : catalog

export const withUsage = (catalog: Catalog, usage: Usage): Catalog => ({
  ...catalog,
  canvases: [...withoutUsage(catalog, usage.id).canvases, { ...usageOf(catalog, usage.id), ...usage }],
})

const Pictures = Schema.Struct({ light: Schema.optional(Schema.String), dark: Schema.optional(Schema.String) })

/** PNGs of one canvas, in base64. */
export const PICTURES: Format<typeof Pictures.Type> = { name: 'pictures', version: 1, schema: Pictures, empty: {} }
