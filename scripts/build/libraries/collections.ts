// The members of the libraries that load by name: icons and locales.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { BuiltUnit } from './bundle.ts'

const require = createRequire(import.meta.url)

/** The second supplies the names that the first has dropped, such as the brands. */
export const ICON_PACKAGES = ['lucide-react', 'lucide-react-0']

interface IconComponent {
  readonly displayName?: string
  readonly render?: (props: object, ref: null) => { props: { icon?: object; iconNode?: unknown } }
}

export function readIcons(): { parts: Record<string, string>; units: Map<string, BuiltUnit> } {
  const parts: Record<string, string> = {}
  const units = new Map<string, BuiltUnit>()
  for (const source of ICON_PACKAGES) {
    for (const [name, { displayName, render }] of Object.entries(require(source) as Record<string, IconComponent>)) {
      if (name in parts || name === 'Icon' || !displayName || !render) continue
      const { icon, iconNode } = render({}, null).props
      const drawing = icon ?? { name: displayName.toLowerCase(), size: 24, node: iconNode }
      const id = `icon:${displayName}`
      parts[name] = id
      if (!units.has(id)) units.set(id, { kind: 'json', text: JSON.stringify(drawing), needs: [] })
    }
  }
  return { parts, units }
}

/** Each locale's module, by its export's name. */
export function readLocales(): Record<string, string> {
  const codes = readFileSync('node_modules/date-fns/locale.js', 'utf8').matchAll(
    /^export \* from "\.\/locale\/([a-zA-Z-]+)\.js"/gm,
  )
  return Object.fromEntries(
    Array.from(codes, ([, code]) => code!)
      .filter(code => code !== 'types')
      .map(code => [code.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()), `date-fns/locale/${code}`]),
  )
}
