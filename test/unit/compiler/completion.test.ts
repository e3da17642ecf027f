import { readdirSync, readFileSync } from 'node:fs'
import { parse } from '@babel/parser'
import * as fc from 'effect/FastCheck'
import { describe, expect, it } from 'vitest'
import { SHAPES } from '../../../bench/cards.ts'
import { againstSucrase, firstContent } from '../../../bench/compile.ts'
import { createCompiler } from '../../../src/compiler/index.ts'
import { Scanner } from '../../../src/compiler/stream/Scanner.ts'
import { statementRanges } from '../../../src/compiler/transform/sucrase.ts'
import { LIMITS } from '../../../src/contract/limits.ts'
import { inlineSource } from '../../../src/contract/source.ts'

const SEED = 20_240_611
const BLUEPRINT = 'node_modules/@blueprintjs/core/src/'
/** `BLUEPRINT=all` measures every prefix of every file. */
const ALL = process.env.BLUEPRINT === 'all'

const sources = readdirSync(BLUEPRINT, { recursive: true, encoding: 'utf8' })
  .filter(path => path.endsWith('.tsx'))
  .toSorted()
  .filter((_, index) => ALL || index % 8 === 0)
  .map(path => readFileSync(BLUEPRINT + path, 'utf8'))

function complete(text: string) {
  const scanner = new Scanner(true)
  scanner.advance(text)
  return scanner.completed()
}

/** Where each tag ends in the markup that a function declaration returns at its end, or that a class's `render` does. */
function returnedTagEnds(statement): number[] {
  const declared = statement.declaration ?? statement
  const component =
    declared.type === 'ClassDeclaration' ? declared.body.body.find(member => member.key?.name === 'render') : declared
  const isComponent = /^[A-Z]/.test(declared.id?.name ?? '')
  const last = isComponent ? component?.body?.body?.at(-1) : undefined
  const ends = (node): number[] => {
    if (node?.type !== 'JSXElement') return []
    const isWhole = node.openingElement.selfClosing || ['select', 'textarea'].includes(node.openingElement.name.name)
    return isWhole ? [node.end] : [node.openingElement.end, ...node.children.flatMap(ends), node.end]
  }
  return last?.type === 'ReturnStatement' ? ends(last.argument) : []
}

const update = (text: string, phase: 'streaming' | 'complete' = 'streaming') => createCompiler().update(inlineSource(text, phase))

describe('cut and close', () => {
  it.each([
    ['const A = () => <div><p className="a', 'const A = () => <div></div>'],
    ['const A = () => <p>fish &am', 'const A = () => <p>fish </p>'],
    ['const A = () => <p>{a ? <b>x', 'const A = () => <p>{a ? <b>x</b>:null}</p>'],
    ['const A = () => <ul>{a.map(b => { return (<li>x', 'const A = () => <ul>{a.map(b => { return (<li>x</li>)})}</ul>'],
    ['const A = () => <p>{remove(<b>x', 'const A = () => <p></p>'],
    ['const A = () => <p onClick={() => { go(); return <b>x', ''],
    ['const A = memo<P>(() => <T<U> a="}" /* > */>x', 'const A = memo<P>(() => <T<U> a="}" /* > */>x</T>)'],
    [
      'function A() { const r = /[/{<]/, s = `${"`"}`; return <p>x',
      'function A() { const r = /[/{<]/, s = `${"`"}`; return <p>x</p>}',
    ],
    [
      'function A() { const f = <T,>(x: T) => x < 1; return <p>x',
      'function A() { const f = <T,>(x: T) => x < 1; return <p>x</p>}',
    ],
    ['function A() { switch (a) { case 1: return <p>x', 'function A() { switch (a) { case 1: return <p>x</p>}}'],
    ['function A() { while (a) { if (b) return <p>x', ''],
    ['function A() { useEffect(() => { go(); ', ''],
    ['const rows = [{ a: 1 }, { a: 2, b', 'const rows = [{ a: 1 },]'],
    ['const a = [] as const\nlet b ', 'const a = [] as const'],
    ['const a = 1\n  + 2', ''],
    ['if (a) b();\nelse', ''],
    ['/*\n *\n a; */ const t = `\\n\n;$\n;', ''],
    ['let a: Array<1>\nconst b ', 'let a: Array<1>'],
  ])('%j', (prefix, expected) => expect(complete(prefix)).toBe(expected))

  it('does not depend on how the text is cut into chunks', () => {
    const cases = fc.tuple(
      fc.constantFrom(...sources),
      fc.double({ min: 0, max: 1, noNaN: true }),
      fc.integer({ min: 1, max: 40 }),
    )
    const property = fc.property(cases, ([source, share, chunk]) => {
      const text = source.slice(0, Math.floor(source.length * share))
      const scanner = new Scanner(true)
      for (let end = chunk; end < text.length + chunk; end += chunk) scanner.advance(text.slice(0, end))
      expect(scanner.completed().replace(/\s/g, '')).toBe(complete(text).replace(/\s/g, ''))
    })
    fc.assert(property, { seed: SEED, numRuns: 150 })
  })

  it('never throws, hangs or reports a fault, whatever it is given', () => {
    const scraps = [
      ...'{}()[]<>/\\"\'`?:;,=.*&!#@\n \ud83d',
      ...'export default |function A() {|const B = |return |<div>|</div>|<>|/>|${|=> |import |from |class C |while |type |enum |async |as '.split(
        '|',
      ),
    ]
    const noise = fc.array(fc.constantFrom(...scraps), { maxLength: 40 }).map(parts => parts.join(''))
    const property = fc.property(fc.constantFrom('', 'export default function A() { return <p>'), noise, (start, rest) => {
      const text = start + rest
      const compiler = createCompiler()
      for (let end = 0; end <= text.length; end += 2)
        expect(compiler.update(inlineSource(text.slice(0, end), 'streaming')).fault).toBeUndefined()
      const { program, fault } = compiler.update(inlineSource(text, 'complete'))
      expect(program ?? fault?.position).toBeDefined()
    })
    fc.assert(property, { seed: SEED, numRuns: ALL ? 30_000 : 1000 })
  })

  it('refuses code that is nested too deeply', () => {
    const text = `export default () => ${'('.repeat(50_000)}1${')'.repeat(50_000)};`
    expect(update(text).fault).toBeUndefined()
    expect(update(text, 'complete').fault?.message).toMatch(/too deeply/)
  })
})

describe("on Blueprint's sources", () => {
  it('at least 99.5% of prefixes compile', { timeout: 600_000 }, () => {
    let [count, compiled] = [0, 0]
    for (const source of sources) {
      const scanner = new Scanner(true)
      let [last, ok] = ['', true]
      for (let end = 1; end <= source.length; end += ALL ? 1 : 11) {
        scanner.advance(source.slice(0, end))
        if (scanner.completed() !== last) {
          last = scanner.completed()
          try {
            ok = statementRanges(last, true).length > 0
          } catch {
            ok = false
          }
        }
        count++
        if (ok) compiled++
      }
    }
    if (ALL) console.log(`${compiled} of ${count} prefixes of ${sources.length} files compile`)
    expect(compiled / count).toBeGreaterThanOrEqual(0.995)
  })

  // Nothing at all would compile too, so this says how much must be there. Babel, not the scanner, says where things end.
  it('a prefix holds every statement that has ended, and the returned markup up to its last whole tag', () => {
    let [statements, tags] = [0, 0]
    for (const source of [...sources, ...Object.values(SHAPES).map(make => make(3000))]) {
      const { body } = parse(source, { sourceType: 'module', plugins: ['jsx', 'typescript'] }).program
      const scanner = new Scanner(true)
      const expectUpTo = (end: number, written: number) => {
        scanner.advance(source.slice(0, written))
        expect(scanner.completed().slice(0, end)).toBe(source.slice(0, end))
      }
      for (const [index, statement] of body.entries()) {
        for (const end of returnedTagEnds(statement)) {
          expectUpTo(end, end)
          tags++
        }
        // A statement with no semicolon has ended once the next one's first word is whole.
        const next = body[index + 1]
        if (next) expectUpTo(statement.end!, next.start! + source.slice(next.start!).search(/\W/) + 1)
        statements++
      }
    }
    expect(Math.min(statements, tags)).toBeGreaterThan(100)
  })

  it('a whole file passes through unchanged, in the statements that Babel finds', () => {
    for (const source of sources) {
      expect(complete(source)).toBe(source.trimEnd())
      const { body, directives } = parse(source, { sourceType: 'module', plugins: ['jsx', 'typescript'] }).program
      expect(statementRanges(source, true)).toEqual([...directives, ...body].map(node => [node.start, node.end]))
    }
  })
})

describe('packages', () => {
  it('half an import asks for nothing', () => {
    const line = 'import { Pie } from "recharts"'
    for (let end = 0; end <= line.length; end++) expect(update(line.slice(0, end)).packages).toEqual([])
    expect(update(`${line};`).packages).toEqual([{ specifier: 'recharts', names: ['Pie'] }])
  })

  it('a whole card asks for what it uses, and for nothing that the frame has', () => {
    const text = `import A, { b as c, type D, unused } from "one"\nimport * as two from "two"\nimport type T from "types"
      import "katex/dist/katex.min.css"\nimport "./mine.css"\nimport { bash } from "$dsh/exec"\nimport { useState } from "react"
      export default () => <A onClick={() => import("three")}>{[c, two, bash, useState]}</A>`
    expect(update(text, 'complete').packages).toEqual([
      { specifier: 'one', names: ['default', 'b'] },
      { specifier: 'two', names: 'all' },
      { specifier: 'katex/dist/katex.min.css', names: 'all' },
      { specifier: '$dsh/exec', names: ['bash'] },
      { specifier: 'three', names: 'all' },
    ])
  })
})

it('refuses a source over the limit, counted in bytes', () => {
  const text = `export default () => <p>${'字'.repeat(LIMITS.sourceBytes / 3)}</p>`
  expect(update(text)).toEqual({ packages: [] })
  expect(update(text, 'complete').fault).toMatchObject({ kind: 'limit', message: expect.stringContaining('1 MB') })
})

describe.each(Object.entries(SHAPES))('a card that is %s', (_, make) => {
  it('sends no more code with a chunk as it grows', () => {
    const text = make(40_000)
    const compiler = createCompiler()
    let most = 0
    for (let end = 32; end < text.length - 100; end += 32) {
      const { program } = compiler.update(inlineSource(text.slice(0, end), 'streaming'))
      const sent = program ? [...program.units, ...program.pieces, program.modules[0]!.open] : []
      most = Math.max(most, sent.map(part => part?.code).join('').length)
    }
    expect(most).toBeGreaterThan(0)
    expect(most).toBeLessThan(2500)
  })

  it('has a program within a chunk of its first tag, and can be measured', () => {
    const { firstJsx, firstProgram } = firstContent(make(2000))!
    expect(firstProgram - firstJsx).toBeLessThanOrEqual(32)
    expect(againstSucrase(make(2000), 5).baselineMs).toBeGreaterThan(0)
  })
})
