// Names an element by the card's structure alone, so that the name outlives new words, classes, component names and sizes.
import { type Evidence, MARK } from '../../contract/probes.ts'
import { memo, selfAndAncestors } from './scene.ts'

const ROLES: Readonly<Record<string, string>> = {
  a: 'link',
  canvas: 'img',
  div: 'box',
  input: 'field',
  li: 'item',
  ol: 'list',
  p: 'text',
  span: 'text',
  svg: 'img',
  td: 'cell',
  textarea: 'field',
  th: 'cell',
  tr: 'row',
  ul: 'list',
}

function roleOf(element: Element): string {
  const { localName } = element
  return element.getAttribute('role') ?? ROLES[localName] ?? (/^h\d$/.test(localName) ? 'heading' : localName)
}

export const childrenOf = (parent: Element): Element[] =>
  Array.from(parent.children).filter(child => !child.matches('style, script'))

/** Three siblings of one kind, which is their tag and their children's, or two that the same source made. */
export function familiesIn(parent: Element): Element[][] {
  const children = childrenOf(parent)
  const repeated = Map.groupBy(children, child => child.getAttribute(MARK))
  const kindOf = (child: Element): string => {
    const mark = child.getAttribute(MARK)
    const isRepeated = mark !== null && repeated.get(mark)!.length > 1
    return isRepeated ? `#${mark}` : [child, ...childrenOf(child)].map(part => part.localName).join()
  }
  return Array.from(Map.groupBy(children, kindOf)).flatMap(([kind, rows]) =>
    rows.length >= (kind[0] === '#' ? 2 : 3) ? [rows] : [],
  )
}

/** The parts of a card: what is left when the wrappers around all of it are taken off, and anything in a portal. */
function sectionsOf(root: Element): Element[] {
  let parent = root
  while (childrenOf(parent).length === 1 && !parent.matches('svg')) parent = childrenOf(parent)[0]!
  const own = parent.matches('svg') || familiesIn(parent)[0]?.length === childrenOf(parent).length ? [parent] : childrenOf(parent)
  return [...own, ...childrenOf(document.body).filter(child => child !== root)]
}

/** Gives names such as `section2/item1[3]/button1`: in the second section, the first family of items, its third row, the first button. */
export function createPlaces(root: Element): (element: Element) => string {
  const sections = sectionsOf(root)
  const places = new Map<Element, string>()
  const families = memo(familiesIn)

  function name(scope: Element, prefix: string): void {
    const counts = new Map<string, number>()
    const next = (role: string): number => counts.set(role, (counts.get(role) ?? 0) + 1).get(role)!
    const numbers = memo((rows: Element[]) => next(roleOf(rows[0]!)))
    function visit(parent: Element): void {
      for (const child of childrenOf(parent)) {
        if (sections.includes(child)) continue
        const rows = families(parent).find(family => family.includes(child))
        if (rows) name(child, `${prefix}/${roleOf(rows[0]!)}${numbers(rows)}[${rows.indexOf(child) + 1}]`)
        else {
          places.set(child, `${prefix}/${roleOf(child)}${next(roleOf(child))}`)
          visit(child)
        }
      }
    }
    places.set(scope, prefix)
    visit(scope)
  }

  name(root, 'card')
  sections.forEach((section, index) => name(section, `section${index + 1}`))
  return element => places.get(element) ?? 'card'
}

export function evidenceOf(element: Element): Evidence {
  const marked = selfAndAncestors(element).find(at => at.hasAttribute(MARK)) ?? element.querySelector(`[${MARK}]`)
  return {
    mark: marked ? Number(marked.getAttribute(MARK)) : undefined,
    tag: element.localName,
    classes: (element.getAttribute('class') ?? '').replace(/\s+/g, ' ').trim().slice(0, 200),
    text: element.textContent.replace(/\s+/g, ' ').trim().slice(0, 40).toWellFormed(),
  }
}
