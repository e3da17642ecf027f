// Our classes against Tailwind 3 and 4 themselves. DSH_LIVE_UI_CARDS names a folder of more cards to take classes from.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { expect } from 'vitest'
import { candidates } from '../../src/engine/styles/candidates.ts'
import { createGenerate } from '../../src/engine/styles/generator.ts'
import { createSheet } from '../../src/engine/styles/index.ts'
import { BASE_CSS } from '../../src/frame/looks/base.ts'
import { test } from '../support/browser.ts'
import { effectsOf, tailwind3, tailwind4 } from '../support/tailwind.ts'

const files = ['examples', 'test/fixtures/looks', process.env.DSH_LIVE_UI_CARDS ?? []]
  .flat()
  .flatMap(folder => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(name => join(folder, name)))
  .filter(path => /\.(?:[jt]sx|txt)$/.test(path))
const words = [...new Set(files.flatMap(path => [...candidates(readFileSync(path, 'utf8'))]))]
const withoutVariants = (word: string) => word.replace(/^(?:(?:[^:[(]|\[.*?\]|\(.*?\))+:)+/, '')

/** Where docs/styling.md says that a card differs: the host's fonts and small text, and the steady viewport. */
const OUR_OWN = /^!?(?:font-(?:sans|mono)|text-(?:xs|sm)|.*-screen|.*\d[dsl]?v(?:h|min|max).*|.*-[dsl]vh)$/

/** Other values to the same end: `transition` lists Tailwind 3's properties and 4's transforms, and a bounce's keyframes set its timing. */
const EQUIVALENT = new Set(['transition', 'animate-bounce'])

/** A class that only sets a variable shows its effect beside another. */
const COMPANIONS = [
  [/^bg-(?:gradient|linear)-|gradient-stops/, 'from-[#111111] to-[#222222]'],
  [/^outline-none/, 'outline-2'],
  [/^(?:from|via|to)-/, 'bg-gradient-to-r from-[#111111] to-[#222222]'],
  [/^ring-offset-\D/, 'ring-2 ring-[#123456] ring-offset-1'],
  [/^ring-(?:\d|\[\d)|^ring$/, 'ring-[#123456]'],
  [/^ring-opacity/, 'ring-2 ring-[#123456]'],
  [/^ring-(?:offset|inset)/, 'ring-2 ring-[#123456]'],
  [/^ring-/, 'ring-2'],
  [/^shadow-(?:black|white|[a-z]+-\d)/, 'shadow-md'],
  [/^(bg|text|border|divide)-opacity-.*/, '$1-[#123456]'],
] as const

function attributeFor(name: string) {
  const [pattern, others] = COMPANIONS.find(([start]) => start.test(name)) ?? []
  return pattern ? `${others.replace('$1', pattern.exec(name)![1]!)} ${name}` : name
}

/** The sheets of a card's frame. In a real frame, reading so many styles would count as a hang. */
async function ourCss(classes: string[]) {
  const { rules } = (await createSheet(await createGenerate()).add(classes.join(' ')))!
  const sorted = rules.toSorted((one, other) => Number(one.order > other.order) - Number(one.order < other.order))
  return [
    ':root { --color-line-2: #ccc; --color-accent: #00f; --color-page: #fff }',
    BASE_CSS,
    ...sorted.map(rule => rule.css),
  ].join('\n')
}

test('a class does what it does in Tailwind 4, or else in Tailwind 3', { timeout: 300_000 }, async ({ browser }) => {
  const attributes = [...new Set(words.map(withoutVariants))]
    .filter(name => !OUR_OWN.test(name) && !EQUIVALENT.has(name))
    .map(attributeFor)
  const classes = [...new Set(attributes.flatMap(attribute => attribute.split(' ')))]
  const effects = []
  for (const css of [await ourCss(classes), await tailwind4(classes), await tailwind3(classes)]) {
    const page = await browser.newPage()
    await page.setContent(`<!doctype html><style>${css}</style>`)
    effects.push(await effectsOf(page.locator('body'), attributes))
    await page.close()
  }
  const [ours, ...references] = effects

  const compared = attributes
    .map((attribute, index) => ({
      attribute,
      got: ours[index],
      wanted: references.map(reference => reference[index]).filter(effect => Object.keys(effect).length > 0),
    }))
    .filter(({ wanted }) => wanted.length > 0)
  expect(compared.length).toBeGreaterThan(200)
  const different = compared.filter(({ got, wanted }) => !wanted.some(effect => isDeepStrictEqual(effect, got)))
  expect(different).toEqual([])
})

test("an animation in brackets gets Tailwind's keyframes", async () => {
  const generate = await createGenerate()
  const keyframesOf = async (name: string) =>
    (await generate(name)).flatMap(({ css }) => /^@keyframes (\w+)/.exec(css)?.[1] ?? [])
  expect(await keyframesOf('hover:animate-[spin_3s_linear_infinite]')).toEqual(['spin'])
  expect(await keyframesOf('animate-[spinner_3s]')).toEqual([])
})

test('a variant that Tailwind knows gives a rule', async () => {
  const generate = await createGenerate()
  const varied = words.filter(word => word !== withoutVariants(word))
  const known = ((await tailwind4(varied)) + (await tailwind3(varied))).replaceAll('\\', '')
  const lacking = []
  for (const word of varied) if (known.includes(`.${word}`) && (await generate(word)).length === 0) lacking.push(word)
  expect(lacking).toEqual([])
})
