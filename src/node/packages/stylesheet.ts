// A fetched stylesheet made whole: what it imports is written in, and its fonts and images become data URLs.
import * as Effect from 'effect/Effect'
import type { Downloaded } from './download.ts'

/** A comment, an @import with its conditions, or a url(). A data URL is matched whole, so that nothing inside it is. */
const REFERENCE =
  /\/\*[^]*?\*\/|@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"');]+))\s*\)?([^;]*);?|url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s"')]*))\s*\)/gi

export const dataUrl = ({ type, bytes }: Downloaded): string =>
  `data:${/^[\w.+-]+\/[\w.+-]+$/.test(type) ? type : 'application/octet-stream'};base64,${bytes.toString('base64')}`

/** `fetchOptional` answers undefined for what is not to be had. The sheet does without it, as it would in a browser. */
export function inlineStylesheet<E, R>(
  sheet: Downloaded,
  fetchOptional: (url: URL) => Effect.Effect<Downloaded | undefined, E, R>,
  importers: readonly string[] = [],
): Effect.Effect<string, E, R> {
  const css = new TextDecoder().decode(sheet.bytes)

  const replacement = (match: RegExpExecArray): Effect.Effect<string, E, R> =>
    Effect.gen(function* () {
      const imported = match[1] ?? match[2] ?? match[3]
      const reference = imported ?? match[5] ?? match[6] ?? match[7]
      const url = reference && !/^(?:data:|#)/i.test(reference) ? URL.parse(reference, sheet.url) : null
      if (!url) return match[0]
      const fragment = url.hash
      url.hash = ''
      const file = yield* fetchOptional(url)
      if (imported === undefined) return file ? `url("${dataUrl(file)}${fragment}")` : match[0]
      if (!file || importers.includes(file.url)) return ''
      const rules = yield* inlineStylesheet(file, fetchOptional, [...importers, sheet.url])
      const media = match[4]!.replace(/\blayer(?:\([^)]*\))?|\bsupports\(.*\)/g, '').trim()
      return media ? `@media ${media}{${rules}}` : rules
    })

  return Effect.map(Effect.forEach(css.matchAll(REFERENCE), replacement, { concurrency: 8 }), replacements =>
    css.replace(REFERENCE, () => replacements.shift()!),
  )
}
