import { createGenerator } from '@unocss/core'
import { presetWind4 } from '@unocss/preset-wind4'
import * as fc from 'effect/FastCheck'
import { describe, expect, it } from 'vitest'
import { createSheet, createStyles } from '../../../src/engine/styles/index.ts'
import { ALL_COLOUR_NAMES } from '../../../src/contract/colours.ts'
import { MAX_CLASSES, withSteadyViewport } from '../../../src/contract/styles.ts'

const styles = await createStyles()
const add = (text: string) => styles.sheet().add(text)
const classesOf = async (text: string) => (await add(text))?.classes ?? []
const cssOf = async (text: string) => (await add(text))?.rules.map(rule => rule.css).join('\n') ?? ''

async function sheetOf(pieces: string[]) {
  const sheet = styles.sheet()
  const rules = []
  for (const piece of pieces) rules.push(...((await sheet.add(piece))?.rules ?? []))
  return rules.map(({ order, css }) => `${order}\0${css}`).toSorted()
}

const PREFIXES =
  'bg text border border-t divide ring ring-offset outline shadow fill stroke from via to accent caret decoration placeholder'.split(
    ' ',
  )

describe('colour names', () => {
  it('work after every colour prefix, with and without an opacity', async () => {
    const names = PREFIXES.flatMap(prefix => ALL_COLOUR_NAMES.map(name => [`${prefix}-${name}`, name] as const))
    for (const [className, name] of names) {
      expect(await cssOf(className), className).toContain(`var(--color-${name}`)
      expect(await cssOf(`${className}/37`), className).toContain('37%')
    }
  })

  it('shadow no utility', async () => {
    const stock = await createGenerator({ presets: [presetWind4()] })
    const taken = async (name: string) =>
      (await stock.generate(PREFIXES.filter(prefix => prefix !== 'placeholder').map(prefix => `${prefix}-${name}`))).matched
    expect(await taken('base')).toContain('text-base')
    for (const name of ALL_COLOUR_NAMES) expect([...(await taken(name))]).toEqual([])
  })
})

describe('a sheet', () => {
  it('finds classes in every kind of string', async () => {
    const source = `cn('p-1', ["m-2",'gap-3'], {'w-[calc(100%-2rem)]': a}, \`h-4 \${b ? 'md:flex' : ''} after:content-['x'] [&>svg]:size-4 bg-(--c)\`)`
    expect(await classesOf(source)).toEqual([
      'p-1',
      'm-2',
      'gap-3',
      'w-[calc(100%-2rem)]',
      'h-4',
      'md:flex',
      "after:content-['x']",
      '[&>svg]:size-4',
      'bg-(--c)',
    ])
  })

  it("leaves alone half-written classes, and names that are a card's own", async () => {
    expect(
      await add('b tab h1 p2 size3 dark-border first-table bg-[#f hover: w-[calc(1px] p-[1px}body{color:red] m-[theme(no.such)]'),
    ).toBeUndefined()
  })

  it('sends each rule once, and again to another frame', async () => {
    const sheet = styles.sheet()
    const [first, second] = await Promise.all([sheet.add('bg-red-500'), sheet.add('bg-red-500')])
    expect([first, second].filter(Boolean)).toHaveLength(1)
    expect((await sheet.add('bg-red-500 bg-red-600'))?.rules).toHaveLength(1)
    expect(await classesOf('bg-red-500')).toEqual(['bg-red-500'])
  })

  it('is the same however the classes arrive', async () => {
    const classes =
      'p-4 px-2 md:p-1 lg:p-2 max-md:p-3 hover:p-5 dark:bg-black @[9rem]:p-6 space-y-2 animate-spin before:p-1 ring-2'.split(' ')
    const whole = await sheetOf([classes.join(' ')])
    const anyOrder = fc.shuffledSubarray(classes, { minLength: classes.length })
    await fc.assert(
      fc.asyncProperty(anyOrder, async order => void expect(await sheetOf(order)).toEqual(whole)),
      { seed: 5, numRuns: 30 },
    )
  })

  it('takes any text, and makes only whole rules', async () => {
    const piece = fc.constantFrom(
      ...`bg- p- w- md: hover: [ ] ( ) { } ; ' " \\ /* & @ ! : / - 4 red theme( url( _ , $ --x`.split(' '),
      ' ',
    )
    const isWhole = async (pieces: string[]) => {
      for (const { css } of (await add(pieces.join('')))?.rules ?? [])
        expect(css.split('{').length, css).toBe(css.split('}').length)
    }
    await fc.assert(fc.asyncProperty(fc.array(piece, { maxLength: 12 }), isWhole), { seed: 5, numRuns: 2000 })
  })

  it('stops at its limit', async () => {
    const names = Array.from({ length: MAX_CLASSES + 5 }, (_, index) => `p-[${index}px]`)
    const sheet = createSheet(async name => [{ order: name, css: name }])
    expect((await sheet.add(names.join(' ')))?.classes).toHaveLength(MAX_CLASSES)
  })

  it('knows what models write from Tailwind 3 and its plugins', async () => {
    const habits =
      `bg-gradient-to-r bg-opacity-50 flex-shrink-0 flex-grow overflow-ellipsis placeholder-gray-400 -space-x-2 space-y-0.5 animate-in
      fade-in-0 zoom-in-95 slide-in-from-top-2 prose prose-sm prose-h1:text-lg scrollbar-hide data-open:flex aria-invalid:border-danger @max-md:flex
      @min-[400px]:flex !p-1 p-1! line-clamp-2 transform-gpu backdrop-filter divide-opacity-50`.split(/\s+/)
    expect(await classesOf(habits.join(' '))).toEqual(habits)
  })

  it.each([
    ['<p className="bg-layer">', ['themed']],
    ['bg-white dark:bg-black', ['themed', 'pale']],
    ['color: "var(--dsw-alias-link)"', ['themed']],
    ['text-gray-800', ['pale']],
    ['hover:bg-gray-100', ['pale']],
    ['text-muted-foreground hover:bg-accent', ['shadcn']],
    ['window.innerHeight', ['viewport']],
    ['bg-white/10 bg-blue-500 text-white', []],
  ])('reads %s as %j', async (source, traits) => {
    expect((await add(source))?.traits).toEqual(traits)
  })
})

it('restates lengths that depend on the height of the frame, and nothing else', () => {
  expect(withSteadyViewport('calc(100dvh - -.5vmin) 10vw url(a/9vh.png) "5vh" var(--a-5vh)')).toBe(
    'calc(calc(100 * var(--live-vh)) - calc(-.5 * var(--live-vmin))) 10vw url(a/9vh.png) "5vh" var(--a-5vh)',
  )
})
