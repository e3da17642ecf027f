// How a relative import finds one of the card's own files.

const SUFFIXES = ['.tsx', '.ts', '.jsx', '.js', '.json', '.css']

export const isRelative = (specifier: string): boolean => /^(\.\.?(\/|$)|\/)/.test(specifier)

export const isStylesheet = (specifier: string): boolean => /\.(css|scss|sass|less)(\?.*)?$/i.test(specifier)

/** The key in `files` that `specifier` means when `importer` imports it. Nothing outside `files` resolves. */
export function resolveRelative(
  specifier: string,
  importer: string,
  files: Readonly<Record<string, string>>,
): string | undefined {
  if (specifier.startsWith('/')) return undefined
  const parts = importer.split('/').slice(0, -1)
  for (const part of specifier.split('/')) {
    if (part === '' || part === '.') continue
    if (part !== '..') parts.push(part)
    else if (parts.pop() === undefined) return undefined
  }
  const path = parts.join('/')
  // TypeScript lets `./a.js` mean `./a.ts`.
  const stem = path.replace(/\.jsx?$/, '')
  const candidates = [
    path,
    ...SUFFIXES.map(suffix => path + suffix),
    ...SUFFIXES.map(suffix => [...parts, `index${suffix}`].join('/')),
    `${stem}.tsx`,
    `${stem}.ts`,
  ]
  return candidates.find(candidate => Object.hasOwn(files, candidate))
}
