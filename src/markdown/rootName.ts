// The name of a card's root component, read without compiling it.

const STRINGS_AND_COMMENTS = /`(?:\\[^]|[^`\\])*`|\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'/g

/** The ways to export a root, likeliest first. The first takes wrappers too: `export default React.memo(function Loan`. */
const ROOTS = [
  /\bexport\s+default\s+(?:[\w.]+(?:<[^()]*>)?\(\s*)*(?:async\s+)?(?:function\s+|class\s+)?([\p{Lu}\p{Lo}][\p{L}\p{N}_$]*)(?![\p{L}\p{N}_$.])/u,
  /([\p{L}\p{N}_$]{1,100})\s+as\s+default\b/u,
]

/** With no default export, the root is the only exported component. */
const NAMED_EXPORT = /\bexport\s+(?:function|class|const)\s+(\p{Lu}[\p{L}\p{N}]*\p{Ll}[\p{L}\p{N}]*)/u

const UNNAMED = 'card'

export function rootName(source: string): string {
  // A backtick in the markup's text can make the rest look like a string, so the whole source is tried second.
  for (const text of [source.replace(STRINGS_AND_COMMENTS, ''), source]) {
    for (const root of ROOTS) {
      const name = root.exec(text)?.[1]
      if (name !== undefined) return name
    }
    if (/\bexport\s+default\b/.test(text)) break
    const named = NAMED_EXPORT.exec(text)?.[1]
    if (named !== undefined) return named
  }
  return UNNAMED
}
