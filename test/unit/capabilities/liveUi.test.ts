// The `liveUi` service: what another plugin registers, and what each of its mistakes costs.
import { expect, it } from '@effect/vitest'
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Logger from 'effect/Logger'
import * as Schema from 'effect/Schema'
import * as Stream from 'effect/Stream'
import { defineCapability, nodeCall } from '../../../src/capabilities/define.ts'
import { capabilityCall } from '../../../src/contract/calls/capabilities.ts'
import { LinkPackages } from '../../../src/contract/calls/packages.ts'
import { WatchStatus } from '../../../src/contract/calls/settings.ts'
import { FEATURES } from '../../../src/node/features.ts'
import { Shell } from '../../../src/services/host/Shell.ts'
import { refusal, soon } from '../../support/capabilitySuite.ts'
import { fakeNode } from '../../support/fakeNode.ts'

const setUp = Effect.map(fakeNode(FEATURES), node => ({
  ...node,
  register: node.plugins.provided.get('liveUi').register,
  use: (name: string, input: unknown = null, { approved = false, module = '$dsh/acme', ...options } = {}) =>
    node.call(capabilityCall(module, name, 'onPiece' in options), { chat: node.chat, approved, input }, options),
  link: (specifier: string) => node.call(LinkPackages, { requests: [{ specifier, names: 'all' }] }).then(([linked]) => linked),
  status: () => new Promise((onPiece, reject) => node.call(WatchStatus, {}, { onPiece }).catch(reject)),
}))

const test = (name: string, run: (stage: Effect.Effect.Success<typeof setUp>) => Promise<unknown>) =>
  it.scopedLive(name, () =>
    Effect.flatMap(setUp, stage => Effect.promise(() => run(stage))).pipe(Effect.provide(Logger.remove(Logger.defaultLogger))),
  )

const read = run => ({ effect: 'read', run })
const acme = (calls = {}, more = {}) => ({ name: 'acme', teaching: 'Acme has {{stock}}.', calls, ...more })

test('a module is taught and served while it is registered, and its calls end with it', async ({
  register,
  use,
  prompt,
  skills,
  chat,
}) => {
  let signal: AbortSignal | undefined
  const remove = register(
    acme({
      echo: read((input, context) => ({ input, chat: context.chat })),
      order: { effect: 'write', run: () => 'ordered' },
      hang: read((_, context) => new Promise(() => (signal = context.signal))),
    }),
  )
  expect(await remove.problems).toEqual([])
  expect(prompt.system()).toContain('`$dsh/acme`: Acme has {{stock}}.')
  await soon(() => expect(skills.catalogue.get('generative-ui').content).toContain('$dsh/acme'))
  expect(await use('echo', { chat: 'other' })).toEqual({ input: { chat: 'other' }, chat })
  expect([await refusal(use('order')), await use('order', null, { approved: true })]).toEqual([
    'APPROVAL_REQUIRED denied',
    'ordered',
  ])

  const hanging = refusal(use('hang'))
  await soon(() => expect(signal).toBeDefined())
  await remove()
  expect([await hanging, signal.aborted, await refusal(use('echo'))]).toEqual(['DISCONNECTED', true, 'UNAVAILABLE'])
  expect(prompt.system()).not.toContain('acme')
})

test('a throw, a hang and a bad result each cost one call, and are named', async ({ register, use }) => {
  const cycle: Record<string, unknown> = {}
  cycle.self = cycle
  await register(
    acme({
      fine: read(() => undefined),
      throws: read(() => JSON.parse('{')),
      refuses: read(() => Promise.reject(Object.assign(new Error('No.'), { code: 'ACME_NO', denied: true }))),
      hangs: { ...read(() => new Promise(() => {})), timeoutMs: 20 },
      cyclic: read(() => cycle),
    }),
  ).problems
  const expected = { throws: 'CALL_FAILED', refuses: 'ACME_NO', hangs: 'TIMEOUT', cyclic: 'INVALID_RESULT' }
  for (const [name, code] of Object.entries(expected))
    await expect(use(name)).rejects.toMatchObject({ code, message: expect.stringContaining(`$dsh/acme.${name}`) })
  expect(await use('fine')).toBeNull()
})

test('a generator streams, bytes included, and stops when the card does', async ({ register, use }) => {
  let ended = false
  async function* count() {
    try {
      for (let n = 0; ; n++) yield { n, data: Buffer.of(n) }
    } finally {
      ended = true
    }
  }
  await register(acme({ count: read(count) })).problems
  const stop = new AbortController()
  const pieces = []
  await refusal(use('count', null, { signal: stop.signal, onPiece: piece => pieces.push(piece) > 1 && stop.abort() }))
  expect(pieces[1]).toEqual({ n: 1, data: { '$dsh:bytes': 'AQ==' } })
  await soon(() => expect(ended).toBe(true))
})

test('a bad registration or a clash is refused and named, and the first keeps its name', async ({ register, use, status }) => {
  const first = register(acme({ who: read(() => 'first') }, { modules: { '@acme/ui': 'export const a = 1' } }))
  const bad = [
    [undefined, /no name was not registered/],
    [{ name: 'Acme Inc' }, /name: must be lower-case/],
    [{ name: 'a', calls: { go: { run() {} } } }, /\$dsh\/a .*calls\.go\.effect/],
    [{ name: 'a', calls: { go: { effect: 'read' } } }, /calls\.go\.run/],
    [{ name: 'a', calls: { 'look-up': read(() => 1) } }, /calls\.look-up/],
    [{ name: 'a', teaching: 'x'.repeat(5000) }, /teaching: must be at most 4000/],
    [{ name: 'a', modules: { './ui': '' } }, /like a package/],
    [defineCapability({ name: 'a', title: 'plain', calls: {} }), /title/],
    [acme({ who: read(() => 'second') }), /\$dsh\/acme is taken/],
    [{ name: 'fs' }, /\$dsh\/fs is taken/],
    [{ name: 'ui' }, /\$dsh\/ui is taken/],
    ...['@acme/ui', 'react', 'recharts'].map(name => [{ name: 'a', modules: { [name]: '' } }, new RegExp(`${name} is taken`)]),
  ]
  const removers = bad.map(([given]) => register(given))
  for (const [index, [, problem]] of bad.entries())
    expect(await removers[index].problems).toEqual([expect.stringMatching(problem)])
  expect((await status()).pluginProblems).toHaveLength(bad.length)
  await Promise.all(removers.map(remove => remove()))
  expect([await first.problems, await use('who'), (await status()).pluginProblems]).toEqual([[], 'first', []])
})

test('a plugin that is reloaded gets its name back at once', async ({ register, use }) => {
  const old = register(acme({ who: read(() => 'old') }))
  await old.problems
  void old()
  expect(await register(acme({ who: read(() => 'new') })).problems).toEqual([])
  expect(await use('who')).toBe('new')
})

test('a module links with what it imports, and one that does not compile costs only itself', async ({ register, link }) => {
  const modules = {
    '@acme/ui': 'import { Star } from "lucide-react"\nexport { tone } from "@acme/tone"\nexport const Logo = () => <Star />',
    '@acme/tone': 'import "@acme/ui"\nexport const tone: string = "red"',
    '@acme/broken': 'export const a = <b>',
  }
  const registration = register(acme({}, { modules }))
  const { imported } = await link('@acme/ui')
  expect(imported.map(([specifier]) => specifier)).toEqual(['@acme/ui', '@acme/tone', 'lucide-react'])
  expect(Object.keys(imported[2][1].parts)).toEqual(['Star'])
  expect(await registration.problems).toEqual([expect.stringContaining('@acme/broken was left out')])
  await registration()
  await expect(link('$dsh/acme')).rejects.toThrow('the plugin that adds it is not running')
})

test('a typed module follows the services that it needs, and its own', async ({
  register,
  use,
  prompt,
  withdraw,
  offer,
  status,
}) => {
  const Start = Context.GenericTag<number>('test/Start')
  const from = nodeCall({
    effect: 'read',
    input: Schema.NumberFromString,
    piece: Schema.Date,
    stream: step => Stream.map(Start, start => new Date(start + step)),
  })
  const definition = { needs: [Shell], calls: { from }, teaching: { summary: 'Dates.', advice: () => JSON.parse('{') } }
  await register(defineCapability({ ...definition, name: 'acme', layer: Layer.succeed(Start, 1000) })).problems
  const pieces = []
  await use('from', '500', { onPiece: piece => pieces.push(piece) })
  expect([pieces, await refusal(use('from', 'x'))]).toEqual([['1970-01-01T00:00:01.500Z'], 'INVALID_ARGUMENT'])

  await Effect.runPromise(withdraw(Shell))
  expect([prompt.system().includes('acme'), await refusal(use('from', '1'))]).toEqual([false, 'UNAVAILABLE'])
  await Effect.runPromise(offer(Shell))
  expect(prompt.system()).toContain('acme')

  const broken = register(defineCapability({ ...definition, name: 'other', layer: Layer.fail(new Error('No token.')) }))
  expect(await broken.problems).toEqual(['$dsh/other could not start. No token.'])
  expect((await status()).offers.at(-1)).toMatchObject({ module: '$dsh/other', state: 'missing' })
})

test('$dsh/tools needs Allow, takes only MCP tools, and follows its setting', async ({ use, mcp, settings, prompt }) => {
  mcp.answer = () => Effect.succeed({ content: [{ type: 'text', text: 'a' }, { type: 'image' }, { type: 'text', text: 'b' }] })
  const callTool = (name: string, approved = true) => use('callTool', { name, arguments: {} }, { approved, module: '$dsh/tools' })
  expect([await refusal(callTool('mcp__a__b', false)), await refusal(callTool('bash'))]).toEqual([
    'APPROVAL_REQUIRED denied',
    'TOOL_NOT_FOUND',
  ])
  expect((await callTool('mcp__a__b')).text).toBe('a\nb')
  settings.change({ tools: 'off' })
  expect([await refusal(callTool('mcp__a__b')), mcp.asked.length]).toEqual(['DISABLED denied', 1])
  expect(prompt.system()).not.toContain('$dsh/tools')
})
