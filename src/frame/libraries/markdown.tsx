// react-markdown with the props of versions 8 and 9, which it now ignores in silence.
import type { Element, Root } from 'hast'
import type { ReactNode } from 'react'
import Original, { defaultUrlTransform, type Options } from 'react-markdown'

export * from 'react-markdown'

interface OlderOptions {
  readonly className?: string
  readonly source?: string
  readonly plugins?: Options['remarkPlugins']
  readonly transformLinkUri?: ((url: string) => string) | null
  readonly transformImageUri?: ((url: string) => string) | null
}

const elementsIn = (parent: Root | Element): Element[] =>
  parent.children.flatMap(child => (child.type === 'element' ? [child] : []))

/** What version 8 told a custom component about its element. `around` are the element's ancestors, nearest first. */
function olderProps(element: Element, index: number, around: readonly Element[]): Element['properties'] {
  const { tagName } = element
  const parent = around[0]?.tagName
  if (tagName === 'code') return { inline: parent === 'pre' ? undefined : true }
  if (/^h[1-6]$/.test(tagName)) return { level: Number(tagName[1]) }
  if (tagName === 'ol' || tagName === 'ul')
    return { ordered: tagName === 'ol', depth: around.filter(other => /^[ou]l$/.test(other.tagName)).length }
  if (tagName === 'li') {
    const box = elementsIn(element).find(child => child.tagName === 'input')
    return { ordered: parent === 'ol', index, checked: box && Boolean(box.properties.checked) }
  }
  if (tagName === 'tr') return { isHeader: parent === 'thead' }
  return tagName === 'th' || tagName === 'td' ? { isHeader: tagName === 'th' } : {}
}

/** An element's properties become its component's props. */
function addOlderProps(
  parent: Root | Element,
  components: Readonly<Record<string, unknown>>,
  around: readonly Element[] = [],
): void {
  for (const [index, element] of elementsIn(parent).entries()) {
    const isCustom = !['undefined', 'string'].includes(typeof components[element.tagName])
    if (isCustom) Object.assign(element.properties, olderProps(element, index, around))
    addOlderProps(element, components, [element, ...around])
  }
}

export default function Markdown(props: Options & OlderOptions): ReactNode {
  const { className, source, plugins, transformLinkUri, transformImageUri, ...options } = props
  const markdown = (
    <Original
      remarkPlugins={plugins}
      urlTransform={(url, name) => ((name === 'src' ? transformImageUri : transformLinkUri) ?? defaultUrlTransform)(url)}
      {...options}
      rehypePlugins={[...(options.rehypePlugins ?? []), () => (tree: Root) => addOlderProps(tree, options.components ?? {})]}
    >
      {options.children ?? source}
    </Original>
  )
  return className ? <div className={className}>{markdown}</div> : markdown
}
