// The text of a fetched script's unit. One line lists the ids of the units that it imports, so they can be changed without parsing the
// script again. Cached scripts have that line, which makes it part of the `packages` format.
import type { Unit } from '../../contract/packages.ts'

const IDS = /^const __unitIds=(\[.*?\]),__unitMeta=/m

const PRELUDE = `"use strict";
const __unit = {
  get: index => require(__unitIds[index]),
  load: index => Promise.resolve().then(() => __unit.get(index)),
  unknown: async name => { throw new Error('A package cannot import "' + name + '" while it runs.') },
  publish(getters) {
    for (const [name, get] of getters) if (!Object.hasOwn(exports, name)) Object.defineProperty(exports, name, { get, enumerable: true })
  },
  forward: from => __unit.publish(Object.keys(from).filter(name => name !== 'default').map(name => [name, () => from[name]])),
};
Object.defineProperty(exports, '__esModule', { value: true });
`

/** `code` is from `toScript`, and `ids` has a unit's id for each of its imports, in order. */
export const scriptText = (code: string, ids: readonly string[], url: string): string =>
  `${PRELUDE}const __unitIds=${JSON.stringify(ids)},__unitMeta={url:${JSON.stringify(url)}};\n${code}`

export const importsOf = ({ kind, text }: Unit): readonly string[] =>
  kind === 'script' ? (JSON.parse(IDS.exec(text)?.[1] ?? '[]') as string[]) : []

export const withImports = (unit: Unit, ids: readonly string[]): Unit =>
  ids.length === 0 ? unit : { ...unit, text: unit.text.replace(IDS, () => `const __unitIds=${JSON.stringify(ids)},__unitMeta=`) }
