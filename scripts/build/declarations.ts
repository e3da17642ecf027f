// Writes types/dsh.d.ts from the capability definitions.
import { readdirSync } from 'node:fs'
import { declarationOf } from '../../src/capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../src/capabilities/index.ts'

export const DECLARATIONS_FILE = 'types/dsh.d.ts'

const HEADER = `// The modules that a card can import. Use them with: /// <reference types="dsh-live-ui/cards" />
// A failed call rejects with an Error that has a stable \`code\` and a boolean \`denied\`; an aborted one, with an AbortError.
// Generated from src/capabilities by \`npm run build types\`.
// oxlint-disable typescript/triple-slash-reference -- an import would stop the declarations below from being global
`

/** The other files in types/ are written by hand, for modules that are not capabilities. */
export function declarations(): string {
  const others = readdirSync('types').filter(name => `types/${name}` !== DECLARATIONS_FILE)
  const references = others.map(name => `/// <reference path="./${name}" />\n`).join('')
  return [HEADER + references, ...BUILT_IN_CAPABILITIES.map(declarationOf)].join('\n')
}
