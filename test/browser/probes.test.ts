import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { type Harness, type Mount, withHarness } from '../../src/checker/browser/harness.ts'
import { markCard } from '../../src/checker/browser/marks.ts'
import { serve } from '../../src/cli/preview/serve.ts'
import { inlineSource } from '../../src/contract/source.ts'

let harness: Harness
let release: () => void
let ended: Promise<void>
beforeAll(async () => {
  await new Promise<void>((ready, fail) => {
    ended = withHarness(
      () => serve({ cdn: 'off' }, { script: 'inspect' }),
      opened => {
        harness = opened
        ready()
        return new Promise<void>(resolve => (release = resolve))
      },
    ).catch(fail)
  })
})
afterAll(() => {
  release?.()
  return ended
})

let current: { size: string; mount: Mount } | undefined

/** What the probes see in a card with this markup. */
async function look(jsx: string, width = 320, height?: number, before = '') {
  const size = `${width} ${height}`
  if (current?.size !== size) current = { size, mount: await harness.mount({ width, height }) }
  const { page, frame, status } = current.mount
  const marked = markCard(inlineSource(`${before}\nexport default function Card() {\n  return (${jsx})\n}`, 'complete'))
  await page.evaluate(source => liveUiInspect.run(source), marked.source)
  do await frame.evaluate(() => liveUiProbes.settle())
  while (await page.evaluate(() => liveUiInspect.styled()))
  const survey = await frame.evaluate(() => liveUiProbes.survey())
  if (!survey.blank) expect((await status()).fault).toBeUndefined()
  return { ...survey, marked }
}
const rules = async (jsx: string, width?: number, height?: number) =>
  (await look(jsx, width, height)).findings.map(({ rule }) => rule)

const rows = (row: string, list = '') =>
  `<ul className="${list}">{['Tea', 'Milk', 'Rice', 'Oil'].map((name, i) => ${row.replace(/^<li/, '<li key={name}')})}</ul>`
const LONG = 'A sentence that is far too long for a card as narrow as this one is'

/** A rule, a defect, the card that has it, and cards like it that are right. */
const CASES: [rule: string, defect: string, broken: string, ...right: string[]][] = [
  [
    'OVERFLOW',
    'a fixed width',
    '<div><p className="w-[400px]">Wide</p></div>',
    '<div><p className="w-full max-w-[400px]">Wide</p></div>',
    '<div className="overflow-x-auto"><p className="w-[400px]">Wide</p></div>',
  ],
  ['OVERFLOW', 'text that cannot wrap', `<p className="whitespace-nowrap">${LONG}</p>`, `<p className="truncate">${LONG}</p>`],
  [
    'OVERFLOW',
    'text that the root cuts off',
    `<div className="overflow-hidden"><p className="whitespace-nowrap">${LONG}</p></div>`,
    '<div className="overflow-hidden"><div className="flex -translate-x-full"><p className="w-full shrink-0">One</p><p className="w-full shrink-0">Two</p><p className="w-full shrink-0">Three</p></div></div>',
  ],
  [
    'OVERFLOW',
    'a negative margin',
    '<div><p className="-ml-4">Left out</p></div>',
    '<div><p>In</p><a href="#a" className="absolute -left-[999px]">Skip</a></div>',
  ],
  [
    'CRUSHED',
    'a label that spills',
    '<button className="mx-8 w-10 whitespace-nowrap">Save changes</button>',
    '<button className="mx-8 px-3 whitespace-nowrap">Save changes</button>',
    '<button className="w-24 truncate">Save all of the changes</button>',
  ],
  [
    'CRUSHED',
    'a broken word',
    '<button className="w-10">Download</button>',
    '<button className="w-20">Download the file</button>',
  ],
  ['CRUSHED', 'stacked Chinese', '<button className="w-5">保存</button>', '<button className="w-12">保存</button>'],
  [
    'CRUSHED',
    'half a number',
    '<input type="number" className="w-10" defaultValue={2500000} />',
    '<input type="number" className="w-32" defaultValue={2500000} />',
    `<input className="w-32" defaultValue="${LONG}" />`,
  ],
  [
    'OVERLAP',
    'text on text',
    '<div><p>First line</p><p className="-mt-5">Second line</p></div>',
    '<div className="leading-none"><p>First line</p><p>Second line</p></div>',
    '<div className="relative h-20"><p>First line</p><div className="absolute inset-0 bg-page"><p>Game over</p></div></div>',
  ],
  [
    'OVERLAP',
    'a box on text',
    '<div className="relative"><p>Covered words</p><div className="absolute top-0 left-4 size-6 bg-accent" /></div>',
    '<div className="relative"><div className="absolute top-0 left-4 size-6 bg-layer" /><p className="relative">Words on top</p></div>',
  ],
  [
    'OVERLAP',
    'a control on a control',
    '<div className="flex"><button className="px-4 border">One</button><button className="-ml-3 px-4 border">Two</button></div>',
    '<div className="flex"><button className="px-4 border">One</button><button className="-ml-px px-4 border">Two</button></div>',
    '<div className="flex -space-x-2">{[1, 2, 3].map(n => <span key={n} className="size-8 rounded-full bg-accent" />)}</div>',
    '<div className="relative"><input className="w-full border" /><button className="absolute right-1">×</button></div>',
  ],
  [
    'FLUSH',
    'a border with no padding',
    '<div className="border"><p>Against the edge</p></div>',
    '<div className="border p-3"><p>Clear of the edge</p></div>',
    '<div className="border-b"><p>In line with the chat</p></div>',
  ],
  [
    'FLUSH',
    'a fill with no padding',
    '<p className="bg-hover">Against the edge</p>',
    '<p>Some <mark className="bg-hover">marked</mark> words</p>',
  ],
  [
    'CONTRAST',
    'pale ink',
    '<p className="text-gray-300">Faint</p>',
    '<p className="text-muted">Quiet</p>',
    '<button disabled className="text-gray-300">Off</button>',
    '<button className="bg-accent px-3 text-on-accent">Go</button>',
  ],
  ['CONTRAST', 'opacity', '<div className="opacity-30"><p>Faint</p></div>', '<div className="opacity-80"><p>Quiet</p></div>'],
  [
    'CONTRAST',
    'small text only',
    '<p style={{ color: "#888" }}>Small</p>',
    '<p style={{ color: "#888", fontSize: 24 }}>Large</p>',
  ],
  [
    'CONTRAST',
    "a sibling's ground",
    '<div className="relative p-3"><div className="absolute inset-0 bg-black" /><p className="relative text-gray-800">Dark on dark</p></div>',
    '<div className="relative p-3"><div className="absolute inset-0 bg-black" /><p className="relative text-white">Light on dark</p></div>',
  ],
  [
    'CONTRAST',
    'a drawing',
    '<svg width={200} height={40}><rect width={200} height={40} fill="#eee" /><text x={8} y={24} fill="#fff">Label</text></svg>',
    '<svg width={200} height={40}><rect width={200} height={40} fill="#222" /><text x={8} y={24} fill="#fff">Label</text></svg>',
  ],
  [
    'OFF-RAIL',
    'a row',
    rows('<li style={{ marginLeft: i === 2 ? 6 : 0, width: 200 }}>{name}</li>'),
    rows('<li style={{ marginLeft: i === 2 ? 24 : 0, width: 200 }}>{name}</li>'),
    rows('<li>{name}</li>', 'flex flex-col items-center'),
  ],
  [
    'OFF-RAIL',
    'the text of a row',
    rows('<li className={i === 1 ? "border-l-4 pl-2" : "pl-2"}><div>{name}</div></li>'),
    rows('<li className={"border-l-4 pl-2 " + (i === 1 ? "" : "border-transparent")}><div>{name}</div></li>'),
  ],
  [
    'OFF-RAIL',
    'one of a level row',
    rows('<li style={{ marginTop: i === 3 ? 5 : 0 }}>{name}</li>', 'flex items-start gap-2'),
    rows('<li className="w-8 bg-accent" style={{ height: i === 3 ? 45 : 40 }} />', 'flex items-end gap-2'),
  ],
]

const WIDE_CASES: typeof CASES = [
  ['UNUSED', 'a narrow column', `<p className="w-32">${LONG.repeat(2)}</p>`, `<p>${LONG.repeat(8)}</p>`, '<p>Short</p>'],
  [
    'STRETCHED',
    'labels far from their values',
    rows('<li className="flex justify-between"><span>{name}</span><span>{i}</span></li>'),
    rows('<li className="flex justify-between border-b"><span>{name}</span><span>{i}</span></li>'),
  ],
]

describe.each([
  [320, CASES],
  [720, WIDE_CASES],
])('at %i px', (width, cases) => {
  it.each(cases)('%s fires for %s, and is quiet once it is mended', async (rule, _, broken, ...right) => {
    expect(await rules(broken, width)).toEqual([rule])
    for (const jsx of right) expect(await rules(jsx, width), jsx).toEqual([])
  })
})

it("counts the panel's edge for a canvas", async () => {
  expect(await rules('<p>Against the panel</p>', 320, 400)).toEqual(['FLUSH'])
  expect(await rules('<p className="p-4">Clear of it</p>', 320, 400)).toEqual([])
})

it('measures the offset, and names the line, component and classes', async () => {
  const { findings, marked } = await look(
    '<div><h2>Title</h2><Wide /></div>',
    320,
    undefined,
    '\nconst Wide = () => <p className="w-[400px]">Wide</p>',
  )
  expect(findings).toMatchObject([{ rule: 'OVERFLOW', edge: 'right', term: 'width', offset: 80, tag: 'p', classes: 'w-[400px]' }])
  expect(marked.originOf(findings[0]!.mark)).toMatchObject({ line: 2, column: 20, component: 'Wide' })
})

it('keeps a key through other words, classes, names and offsets, and tells rows apart', async () => {
  const places = async (name: string, words: string[], style: string) => {
    const row = `const ${name} = ({ text }) => <li><b>{text}</b><button className="${style}">{text}</button></li>`
    const jsx = `<div><h2>${words[0]}</h2><section><ul>{${JSON.stringify(words)}.map(text => <${name} key={text} text={text} />)}</ul></section></div>`
    return (await look(jsx, 320, undefined, row)).findings.map(({ place, edge }) => `${place}:${edge}`)
  }
  const english = await places('Row', ['One', 'Two'], 'block w-[400px]')
  expect(english).toEqual(['section2/item1[1]/button1:right', 'section2/item1[2]/button1:right'])
  expect(await places('Line', ['一', '二'], 'flex w-[500px] mt-4')).toEqual(english)
})

it('knows a blank card, and names what it cannot judge', async () => {
  expect((await look('<div className="p-4"><span /></div>')).blank).toBe(true)
  expect((await look('<div className="size-8 bg-accent" />')).blank).toBe(false)
  const { findings, skipped } = await look(
    '<p className="bg-linear-to-r from-white to-gray-100 bg-clip-text text-transparent">Pale</p>',
  )
  expect([findings, skipped.map(([what]) => what)]).toEqual([[], ['the contrast of some texts']])
})
