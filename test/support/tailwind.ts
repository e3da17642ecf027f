// The CSS that Tailwind 3 and Tailwind 4 themselves make for some classes, and what classes do to an element's computed style.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Locator } from 'playwright-core'
import { compile } from 'tailwindcss'

const require = createRequire(import.meta.url)

export async function tailwind3(classes: string[]): Promise<string> {
  const postcss = createRequire(require.resolve('tailwindcss-3'))('postcss')
  const plugin = require('tailwindcss-3')({ content: [{ raw: classes.join(' ') }] })
  return (await postcss([plugin]).process('@tailwind base; @tailwind components; @tailwind utilities;', { from: undefined })).css
}

export async function tailwind4(classes: string[]): Promise<string> {
  return (await compile(readFileSync(require.resolve('tailwindcss/index.css'), 'utf8'))).build(classes)
}

export type Effect = Record<string, string>

/**
 * For each class attribute, what its last class changes on an element and between its children. The elements are
 * not displayed, so values are not those of a layout. Colours are given as `rgba` bytes.
 */
export const effectsOf = (body: Locator, attributes: string[]): Promise<Effect[]> =>
  body.evaluate((parent, all) => {
    const holder = parent.appendChild(document.createElement('div'))
    holder.style.cssText =
      'display:none;overflow-wrap:normal;font:16px/24px serif;color:#010203;--size:70px;--tone:#0a141e;--share:0.3;--list:1fr 2fr'
    const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
    function bytes(colour: string): string {
      pen.clearRect(0, 0, 1, 1)
      pen.fillStyle = colour
      pen.fillRect(0, 0, 1, 1)
      return `<${pen.getImageData(0, 0, 1, 1).data.join(' ')}>`
    }
    const plain = (value: string): string =>
      value
        .replace(/(?:rgba?|oklch|oklab|color)\([^()]*\)/g, bytes)
        .replace(/(?:, )?<[\d ]+> 0px 0px 0px 0px(?: inset)?| in oklab|(?<=>) (?:0|100)%|, --(?:un|tw)-gradient-\w+/g, '')
        .replace(/^, /, '')
        .replace(/-?\d+\.\d+(?:e[+-]\d+)?/g, number => String(Math.min(1e6, Number(Number(number).toFixed(2)))))
    const names = Array.from(getComputedStyle(holder)).filter(name => !/^--|(?:^|-)(?:inline|block|start|end)(?:-|$)/.test(name))
    const childNames = names.filter(name => /^(?:margin|border)-(?:top|left)/.test(name))
    const firstChildNames = names.filter(name => /^border-(?:bottom|right)-(?:width|style|color)/.test(name))
    function read(attribute: string): Record<string, string> {
      holder.innerHTML = '<div><i></i><i></i></div>'
      const element = holder.firstElementChild!
      element.className = attribute
      const [own, first, child] = [element, ...element.children].map(node => getComputedStyle(node))
      return Object.fromEntries([
        ...names.map(name => [name, own.getPropertyValue(name)]),
        ...firstChildNames.map(name => [`first child ${name}`, first.getPropertyValue(name)]),
        ...childNames.map(name => [`child ${name}`, child.getPropertyValue(name)]),
      ])
    }
    const before = new Map<string, Record<string, string>>()
    return all.map(attribute => {
      const others = attribute.split(' ').slice(0, -1).join(' ')
      if (!before.has(others)) before.set(others, read(others))
      const changed = Object.entries(read(attribute)).filter(([name, value]) => value !== before.get(others)![name])
      // A border with no colour of its own follows the text in Tailwind 4 only.
      const isRecoloured = changed.some(([name]) => name === 'color')
      const kept = changed.filter(([name]) => !(isRecoloured && /border-.*color/.test(name)))
      // Tailwind 3 draws a divider before each later child, and Tailwind 4 after each earlier one.
      const asBefore = (name: string) => name.replace(/^first (.*)bottom/, '$1top').replace(/^first (.*)right/, '$1left')
      return Object.fromEntries(kept.map(([name, value]) => [asBefore(name), plain(value)]))
    })
  }, attributes)
