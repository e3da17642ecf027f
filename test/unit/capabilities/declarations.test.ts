// What is derived from the definitions at build time is up to date, and agrees with the modules that cards get.
import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { declarations, DECLARATIONS_FILE } from '../../../scripts/build/declarations.ts'
import { builtInCapabilities, linkBuiltIn } from '../../../src/assets/builtIn.ts'
import { declaredNames, specifierOf } from '../../../src/capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../../src/capabilities/index.ts'

it('types/dsh.d.ts is what the definitions give', () => {
  expect(readFileSync(DECLARATIONS_FILE, 'utf8')).toBe(declarations())
})

it('a frame is told which exports have effects', () => {
  const writes = specifier => linkBuiltIn({ specifier, names: 'all' }).link.writes
  expect([writes('$dsh/fs'), writes('$dsh/state')]).toEqual([['writeFile'], []])
})

it.each(BUILT_IN_CAPABILITIES)('$name exports what it declares', capability => {
  expect(builtInCapabilities()[specifierOf(capability)].toSorted()).toEqual(declaredNames(capability).toSorted())
})
