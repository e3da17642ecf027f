// Random cards made of hooks, refs, effects and timers, each of which can be written out in many spellings.
import * as fc from 'effect/FastCheck'

/** `@` starts a name that a spelling may change. The parts of one card are told apart by a number, which replaces `#`. */
interface Part {
  readonly top?: string[]
  readonly hooks?: string
  readonly click?: string
  readonly markup: string
  /** A snapshot cannot hold it. */
  readonly isLost?: boolean
}

const parts = (step: (target: string) => string): Part[] => [
  { hooks: 'const [@n#, @setN#] = useState(@ROWS.length)', click: '@setN#(@n# + 1)', markup: '{@n#}' },
  { hooks: 'const [@sum#, @add#] = useReducer(sum => sum + @ROWS.length, 0)', click: '@add#()', markup: '{@sum#}' },
  { hooks: "const @text# = useMemo(() => @ROWS.map(row => row.name).join('-'), [])", markup: '{@text#}' },
  { hooks: 'const @id# = useRef(@ROWS.length)', click: step('@id#.current'), markup: '{@id#.current}' },
  { top: ['let @next# = 1'], click: step('@next#'), markup: '{@next#}' },
  {
    hooks: 'const [@row#, @pick#] = useState(@ROWS[0])',
    click: '@pick#(@ROWS[2])',
    markup: '{@ROWS.indexOf(@row#)}',
  },
  {
    hooks: 'const [@seen#, @see#] = useState(0)\nuseEffect(() => { @see#(old => old + @ROWS.length) }, [])',
    click: '@see#(old => old * 2)',
    markup: '{@seen#}',
  },
  {
    hooks: 'const [@twice#, @double#] = useState(0)\nuseLayoutEffect(() => { @double#(@clicks * 2) }, [@clicks])',
    markup: '{@twice#}',
  },
  {
    top: ['function @useSteps#(@size#) {\nconst [@at#, @go#] = useState(@size#)\nreturn [@at#, () => @go#(@at# + @size#)]\n}'],
    hooks: 'const [@steps#, @walk#] = @useSteps#(@ROWS.length)',
    click: '@walk#()',
    markup: '{@steps#}',
  },
  {
    top: ["function @Pen#({ @onto# }) {\nuseEffect(() => { @onto#.current?.append('drawn') }, [])\nreturn null\n}"],
    hooks: 'const @box# = useRef(null)',
    markup: '<@Pen# @onto#={@box#} /><hr title="takes a few chunks to write" /><b ref={@box#} />',
  },
  {
    top: ["function @Finder#() {\nuseEffect(() => { document.getElementById('late#')?.append('found') }, [])\nreturn null\n}"],
    markup: '<@Finder# /><hr title="takes a few chunks to write" /><b id="late#" />',
  },
  {
    top: [
      'const @Count# = createContext(0)',
      'function @Child#({ @rows# }) {\nconst [@own#, @setOwn#] = useState(@rows#.length)\nreturn <a onClick={() => @setOwn#(@own# + 1)}>{@own#}/{useContext(@Count#)}</a>\n}',
    ],
    markup: '<@Count# value={@clicks}><@Child# @rows#={@ROWS} /></@Count#>',
  },
  {
    hooks:
      'const [@ticks#, @tick#] = useState(0)\nuseEffect(() => { const id = setInterval(() => @tick#(old => old + @ROWS.length), 1000); return () => clearInterval(id) }, [])',
    markup: '{@ticks#}',
  },
  {
    hooks: "const [@status#, @say#] = useState('idle')",
    click: "@say#('busy'); window.setTimeout(() => @say#('done'), 1000)",
    markup: '{@status#}',
    isLost: true,
  },
  {
    hooks: "const [@ready#, @finish#] = useState('no')\nuseEffect(() => { setTimeout(() => @finish#('yes'), 1000) }, [])",
    markup: '{@ready#}',
    isLost: true,
  },
  { top: ['const @LOG# = []'], click: "@LOG#.push('x')", markup: '{@LOG#.length}', isLost: true },
  { markup: '<input />' },
]

const STEPS = [(name: string) => `${name}++`, (name: string) => `${name} += 1`, (name: string) => `${name} = 1 + ${name}`]
const NAMES = [(name: string) => name, (name: string) => `${name}Ref`, (name: string) => `${name}App`]
const LAYOUTS = [
  (text: string) => text,
  (text: string) => text.replaceAll(' = ', '=').replaceAll("'", '"').replaceAll('\n', '\r\n\t'),
  (text: string) => text.replaceAll(', [])', ' , [ ], )').replaceAll('\nreturn', '; // a note\nreturn'),
]

export interface Spelling {
  readonly step: number
  readonly names: number
  readonly layout: number
}

export interface Card {
  /** Indexes into the list of parts. */
  readonly parts: readonly number[]
  /** Sorts the top-level statements. */
  readonly order: readonly number[]
  readonly exportsLast: boolean
}

const choice = fc.nat(2)
export const spellings: fc.Arbitrary<Spelling> = fc.record({ step: choice, names: choice, layout: choice })
export const cards: fc.Arbitrary<Card> = fc.record({
  parts: fc.array(fc.nat(parts(String).length - 1), { minLength: 1, maxLength: 5 }),
  order: fc.array(fc.nat(9), { minLength: 12, maxLength: 12 }),
  exportsLast: fc.boolean(),
})

export const mayBeLost = (card: Card) => card.parts.some(index => parts(String)[index]!.isLost)

/** `renamesAll`: module variables and props take the spelling's names too. In an edit, such a rename is a change of code. */
export function write(card: Card, spelling: Spelling, renamesAll = true): string {
  const chosen = card.parts.map((index, number): Part => {
    const part = parts(STEPS[spelling.step]!)[index]
    return JSON.parse(JSON.stringify(part).replaceAll('#', String(number)))
  })
  const root = `${card.exportsLast ? '' : 'export default '}function @Root() {
const [@clicks, @setClicks] = useState(0)
${chosen.map(part => part.hooks ?? '').join('\n')}
function @act() { @setClicks(@clicks + 1); ${chosen.map(part => part.click ?? '').join('; ')} }
return <main><button onClick={@act}>{@clicks}</button>${chosen.map(part => `<p>${part.markup}</p>`).join('')}</main>
}`
  const rows = "const @ROWS = [{ name: 'first' }, { name: 'second' }, { name: 'third' }]"
  const statements = [root, rows, ...chosen.flatMap(part => part.top ?? [])]
    .map((text, index) => ({ text, place: card.order[index]! }))
    .toSorted((a, b) => a.place - b.place)
  const text = [...statements.map(({ text }) => text), card.exportsLast ? 'export default @Root' : ''].join('\n')
  const spell = (name: string) => (renamesAll || !/^(ROWS|LOG|next|onto|rows)/.test(name) ? NAMES[spelling.names]!(name) : name)
  return LAYOUTS[spelling.layout]!(text.replace(/@(\w+)/g, (_, name) => spell(name)))
}
