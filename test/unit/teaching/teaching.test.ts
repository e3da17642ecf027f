import { readFileSync } from 'node:fs'
import { expect, it, vi } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import { BLOCKS } from '../../../src/contract/blocks.ts'
import { CANVAS_FOLDER } from '../../../src/contract/canvas.ts'
import { COLOURS } from '../../../src/contract/colours.ts'
import { KIT_COMPONENTS, LIBRARIES } from '../../../src/contract/libraries.ts'
import { declaredNames, specifierOf } from '../../../src/capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../../src/capabilities/index.ts'
import * as Capabilities from '../../../src/node/capabilities/features.ts'
import { minimal, windows } from '../../../src/layers/fake/profiles.ts'
import { type RunningHost, startOnFakes } from '../../../src/layers/fake/start.ts'
import * as Teaching from '../../../src/node/teaching/features.ts'
import { BUDGETS, SKILL_NAME } from '../../../src/node/teaching/situation.ts'
import { Shell } from '../../../src/services/host/Shell.ts'
import { Skills } from '../../../src/services/host/Skills.ts'

const TEACHING_FEATURES = [...Capabilities.features, ...Teaching.features]
const MODULES = BUILT_IN_CAPABILITIES.map(specifierOf)
const without = (...names: string[]) => MODULES.filter(module => !names.includes(module))
const skillOf = (host: RunningHost) => host.skills.catalogue.get(SKILL_NAME)?.content ?? ''
/** The capabilities that a text names. `$dsh/ui` is a library, and is always there. */
const named = (text: string) => [...new Set(text.match(/\$dsh\/(?!ui\b)\w+/g))].sort()

const expectNames = (host: RunningHost, modules: string[]) =>
  Effect.promise(() =>
    vi.waitFor(
      () => {
        expect(named(host.prompt.system())).toEqual(modules.toSorted())
        expect(named(skillOf(host))).toEqual(modules.toSorted())
      },
      { timeout: 20_000 },
    ),
  )

it.scoped('with everything on, both layers are within their budgets and carry the tables', () =>
  Effect.gen(function* () {
    const settings = { cdn: 'https://cdn.test', network: ['https://api.test', 'https://images.test'] }
    const host = yield* startOnFakes(TEACHING_FEATURES, { settings })
    const resident = host.prompt.system()
    const skill = host.skills.catalogue.get(SKILL_NAME)!
    yield* expectNames(host, MODULES)
    expect(resident.length).toBeLessThanOrEqual(BUDGETS.resident)
    expect(skill.content.length + skill.description.length).toBeLessThanOrEqual(BUDGETS.skill)
    // The host's catalogue cuts a description at this length.
    expect(skill.description.length).toBeLessThanOrEqual(500)

    for (const text of [resident, skill.content]) {
      for (const word of [
        CANVAS_FOLDER,
        '````ui4a/tsx',
        ...BLOCKS.map(block => block.name),
        ...BUILT_IN_CAPABILITIES.flatMap(declaredNames),
      ])
        expect(text).toContain(word)
    }
    const tables = [...Object.keys(COLOURS), ...LIBRARIES.map(library => library.name), ...KIT_COMPONENTS, ...settings.network]
    for (const word of tables) expect(skill.content).toContain(word)
  }),
)

it.scoped('every error code that is taught is a documented one', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(TEACHING_FEATURES)
    const codes = skillOf(host).match(/\b[A-Z]+(_[A-Z]+)+\b/g) ?? []
    expect(codes).toContain('FS_CHANGED')
    const manual = readFileSync('docs/capabilities.md', 'utf8')
    expect(codes.filter(code => !manual.includes(`\`${code}\``))).toEqual([])
  }),
)

it.scoped('the model is told of PowerShell only where commands run in it', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(TEACHING_FEATURES, { profile: windows })
    yield* expectNames(host, MODULES)
    for (const text of [host.prompt.system(), skillOf(host)]) expect(text).toMatch(/PowerShell 5\.1.*no `&&`/)
    host.settings.change({ exec: 'off' })
    expect(host.prompt.system()).not.toContain('PowerShell')
    expect((yield* startOnFakes(TEACHING_FEATURES)).prompt.system()).not.toContain('PowerShell')
  }),
)

it.scoped('both layers follow the settings and the host, with no restart', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(TEACHING_FEATURES)
    expect(host.prompt.system()).toContain('Git history')
    host.settings.change({ ai: false, web: false })
    yield* expectNames(host, without('$dsh/ai', '$dsh/web'))
    expect(host.prompt.system() + skillOf(host)).not.toContain('streamText')

    yield* host.withdraw(Shell)
    yield* expectNames(host, without('$dsh/ai', '$dsh/web', '$dsh/exec'))
    expect(host.prompt.system()).not.toContain('Git history')

    yield* host.offer(Shell)
    host.settings.change({ ai: true, web: true })
    yield* expectNames(host, MODULES)
  }),
)

it.scoped('notices that are turned off are not taught', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(TEACHING_FEATURES, { settings: { repairRounds: 0, shareState: false } })
    expect(host.prompt.system()).not.toMatch(/automatic/i)
    host.settings.change({ repairRounds: 1 })
    expect(host.prompt.system()).toContain('broken card')
    expect(host.prompt.system()).not.toContain('values that the reader changed')
  }),
)

it.scoped('the model is sent to the skill only while the host has it', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(TEACHING_FEATURES)
    expect(host.prompt.system()).toContain(SKILL_NAME)
    yield* host.withdraw(Skills)
    expect(host.prompt.system()).not.toContain(SKILL_NAME)
    expect(host.skills.catalogue.size).toBe(0)
  }),
)

it.scoped('a host with no tools is taught cards, and no canvases', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(TEACHING_FEATURES, { profile: minimal })
    expect(host.prompt.system()).toContain('````ui4a/tsx')
    expect(host.prompt.system()).not.toMatch(/canvas/i)
    expect(host.prompt.system()).not.toMatch(/\$dsh\/(fs|exec|ai|web)/)
  }),
)
