import { expect, test } from 'vitest'
import { markCard } from '../../../src/checker/browser/marks.ts'
import { check } from '../../../src/checker/check.ts'
import { createCompiler } from '../../../src/compiler/index.ts'
import { LIMITS } from '../../../src/contract/limits.ts'
import { inlineSource } from '../../../src/contract/source.ts'

const nest = (open: string, close: string) => (depth: number) => `${open.repeat(depth)}x${close.repeat(depth)}`
const card = (value: string) =>
  inlineSource(`const x = 1\nconst value = ${value}\nexport default () => <p>{value}</p>`, 'complete')
const compile = (value: string) => createCompiler().update(card(value))

const NESTED = {
  elements: nest('<b>', '</b>'),
  fragments: nest('<>', '</>'),
  containers: nest('<b>{', '}</b>'),
  arrays: nest('[', ']'),
  objects: nest('{a:', '}'),
  calls: nest('String(', ')'),
  templates: nest('`${', '}`'),
}

test.each(Object.entries(NESTED))('%s past the limit get a plain error from the compiler and the checker', (_, nested) => {
  for (const depth of [LIMITS.nesting + 1, 3000, 20_000]) {
    const { fault } = compile(nested(depth))
    expect(fault).toMatchObject({ message: expect.stringMatching(/^The code is nested too deeply/), position: { line: 2 } })
    expect(check(card(nested(depth)), false).findings).toMatchObject([
      { severity: 'error', line: 2, message: expect.stringMatching(/too deeply/) },
    ])
  }
})

test('the error is at the first element past the limit, and the limit itself runs', () => {
  const column = 'const value = '.length + '<b>'.length * LIMITS.nesting + 1
  expect(compile(NESTED.elements(5000)).fault).toMatchObject({
    message: expect.stringContaining(`${LIMITS.nesting} levels`),
    position: { column },
  })
  for (const nested of [NESTED.elements, NESTED.arrays]) {
    for (const { code } of compile(nested(LIMITS.nesting)).program!.units) expect(() => new Function(code)).not.toThrow()
  }
})

test('siblings are not depth', () => {
  expect(compile(`<>${'<br /><b>{[x]}</b><></>'.repeat(2 * LIMITS.nesting)}</>`).fault).toBeUndefined()
})

test.each(['x + ', 'x ? x : ', 'x => ', '!'])('a chain of "%s" that fills the stack gets the same words', link => {
  expect(compile(`${link.repeat(100_000)}x`).fault?.message).toMatch(/^The code is nested too deeply/)
})

test('code too deep for the rules is named as skipped, and can still be rendered', () => {
  const source = card(`x${'.a'.repeat(50_000)}`)
  expect(check(source, false)).toEqual({
    findings: [],
    skipped: [{ what: 'links and rules', why: 'the code is nested too deeply' }],
  })
  expect(markCard(source).source).toEqual(source)
})
