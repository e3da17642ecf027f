// Notices class names that the source did not spell out: those built at run time, and those of packages.
import { MAX_CLASSES } from '../../contract/styles.ts'
import { IN_BLOCK } from './plain.ts'

export interface ClassWatch {
  /** These have CSS already. */
  settle(names: readonly string[]): void
  scan(elements: readonly Element[]): void
}

export function createClassWatch(onClasses: (names: string[]) => void): ClassWatch {
  const known = new Set<string>()
  return {
    settle(names) {
      for (const name of names) known.add(name)
    },
    scan(elements) {
      const fresh: string[] = []
      for (const element of elements) {
        for (const name of element.classList) {
          if (known.has(name) || known.size >= MAX_CLASSES) continue
          known.add(name)
          fresh.push(name)
        }
      }
      if (fresh.length > 0) onClasses(fresh)
    },
  }
}

/** Whether the card is plain HTML. Icons, charts and formulas bring classes of their own, which say nothing about it. */
export const isPlain = (root: Element): boolean =>
  root.querySelector(
    `[class]:not(svg, svg *, [class^="katex"], .katex *, [class^="recharts"], [class^="language-"], [class^="ui-"], ${IN_BLOCK})`,
  ) === null
