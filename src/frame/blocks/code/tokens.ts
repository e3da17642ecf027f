// Source text as lines of coloured tokens, by Prism's grammars.
import { refractor } from 'refractor'
import docker from 'refractor/docker'
import graphql from 'refractor/graphql'
import haskell from 'refractor/haskell'
import jsx from 'refractor/jsx'
import powershell from 'refractor/powershell'
import toml from 'refractor/toml'
import tsx from 'refractor/tsx'

for (const grammar of [docker, graphql, haskell, jsx, powershell, toml, tsx]) refractor.register(grammar)
refractor.alias({
  bash: ['zsh', 'console', 'terminal'],
  cpp: ['c++', 'cc', 'hpp'],
  c: 'h',
  csharp: 'c#',
  rust: 'rs',
  go: 'golang',
  javascript: ['mjs', 'cjs'],
  json: 'jsonc',
})

export interface Token {
  readonly text: string
  /** Prism's name for it, such as `keyword`. */
  readonly kind?: string
}

type Node = ReturnType<typeof refractor.highlight>['children'][number]

/** Past this many characters, colouring would hold up the card. */
const MOST_COLOURED = 100_000

function flatten(node: Node, kind?: string): Token[] {
  if (node.type === 'text') return [{ text: node.value, kind }]
  if (node.type !== 'element') return []
  const names = (node.properties.className as string[]).filter(name => name !== 'token')
  return node.children.flatMap(child => flatten(child, names.join(' ')))
}

/** A language by its name or by the extension of a file's. With neither, JavaScript's rules get most strings, numbers and comments right. */
export function languageOf(name: string | undefined, file = ''): string {
  const wanted = (name ?? file.split(/[./]/).at(-1)!).toLowerCase()
  return refractor.registered(wanted) ? wanted : name === undefined ? 'javascript' : 'plain'
}

export function toLines(source: string, language: string): Token[][] {
  const tokens =
    source.length > MOST_COLOURED
      ? [{ text: source }]
      : refractor.highlight(source, language).children.flatMap(node => flatten(node))
  const lines: Token[][] = [[]]
  for (const token of tokens) {
    for (const [index, text] of token.text.split('\n').entries()) {
      if (index > 0) lines.push([])
      if (text !== '') lines.at(-1)!.push({ ...token, text })
    }
  }
  return lines
}
