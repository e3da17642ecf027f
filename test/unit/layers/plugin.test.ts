// The plugin's real `apply` and adapters, on a fake cordis with services shaped on the hosts' own.
import { tmpdir } from 'node:os'
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest'
import { connect } from '../../../src/engine/transport/connection.ts'
import { Bash, cardCall, WriteFile } from '../../support/cardCalls.ts'
import { type HostStatus, WatchStatus } from '../../../src/contract/calls/settings.ts'
import { apply, Config } from '../../../src/index.ts'
import { fakeCordis } from '../../../src/layers/fake/cordis.ts'
import { refusal, soon } from '../../support/capabilitySuite.ts'

beforeEach(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}))
afterEach(() => void vi.restoreAllMocks())

/** A host like the desktop one: fetch routes, and no web server. */
function load(extra: Record<string, unknown> = {}, config: unknown = { exec: 'allow', cdn: 'off' }) {
  const registered = new Map<string, never>()
  const register = (key: string, value: unknown) => {
    if (registered.has(key)) throw new Error(`${key} is taken`)
    registered.set(key, value as never)
    return () => registered.delete(key)
  }
  const policy = { mode: 'workspace-write', workspaceRoot: '/project', sessionId: 'chat' }
  const services = {
    dshHomePath: (name: string) => `${tmpdir()}/never-made/${name}`,
    systemPrompt: {
      variable: (name: string, read: unknown) => register(`{{${name}}}`, read),
      section: (part: { text: string }) => register('section', part.text),
    },
    skills: { register: (skill: object) => register('skill', skill) },
    sessions: { get: (id: string) => (id === 'chat' ? { id } : undefined), list: () => [] },
    sandboxPolicy: { resolve: () => policy },
    connection: { fetch: { register: (route: { path: string; fetch: unknown }) => register(route.path, route.fetch) } },
    ...extra,
  }
  const cordis = fakeCordis(services)
  apply(cordis.ctx, config)

  const route = () => registered.get('/api/live-ui')! as (request: Request) => Promise<Response>
  const { call: direct, close } = connect(async (payload, signal) => {
    const request = new Request('http://dsh.internal/', { method: 'POST', body: JSON.stringify({ payload }), signal })
    return (await (await route()(request)).json()).result.value
  })
  const call = cardCall(direct)
  onTestFinished(async () => (close(), await cordis.dispose()))
  const status = () => new Promise<HostStatus>((onPiece, reject) => call(WatchStatus, {}, { onPiece }).catch(reject))
  const prompt = () => (registered.get(registered.get('section')!)! as () => string)()
  const bash = () => call(Bash, { chat: 'chat', command: 'true', approved: false })
  return { cordis, services, registered, policy, call, route, status, prompt, bash }
}

const output = { text: 'out', truncated: false }
const RESULT = { stdout: output, stderr: output, exitCode: 0, signal: null, timedOut: false }
const shellWith = (methods: object) => ({ sandboxMode: 'workspace-write', resolve: (spec: object) => spec, ...methods })

it('follows host services as they leave and return, and unloads without a trace', async () => {
  const { cordis, services, registered, prompt, bash, call } = load()
  await soon(() => expect(prompt()).toContain('ui4a/tsx'))
  await soon(async () => expect(await refusal(bash())).toBe('UNAVAILABLE'))
  expect(prompt()).not.toContain('$dsh/exec')

  for (const shell of [{ run: async () => RESULT }, { execute: async () => ({ result: async () => RESULT }) }]) {
    await cordis.provide('shell', shellWith(shell))
    await soon(async () => expect((await bash()).stdout).toBe('out'))
    expect(prompt()).toContain('$dsh/exec')
    await cordis.remove('shell')
    expect(prompt()).not.toContain('$dsh/exec')
  }
  const before = [...registered.keys()].sort()
  for (const name of ['systemPrompt', 'skills', 'connection'] as const) await cordis.provide(name, services[name])
  await soon(() => expect([...registered.keys()].sort()).toEqual(before))

  let watch!: Promise<string>
  await soon(() => new Promise((onPiece, reject) => (watch = refusal(call(WatchStatus, {}, { onPiece }))).then(reject)))
  await cordis.dispose()
  expect([registered.size, cordis.held(), await watch]).toEqual([0, 0, 'DISCONNECTED'])
})

it('is not stopped by a service of the wrong shape, nor by a context that is none', async () => {
  const { status, registered } = load({ systemPrompt: {}, dshHomePath: 7, skills: null })
  await soon(async () =>
    expect((await status()).offers.find(offer => offer.module === '$dsh/state')).toMatchObject({
      state: 'missing',
      reason: expect.stringMatching(/^Home \(.*not a function/),
    }),
  )
  expect([...registered.keys()]).toEqual(['/api/live-ui'])
  vi.spyOn(console, 'error').mockImplementation(() => {})
  expect(() => apply({} as never)).not.toThrow()
})

it("gives the host's reason when it has no usable sandbox", async () => {
  const run = () => Promise.reject(Object.assign(new Error('Install bubblewrap.'), { code: 'SANDBOX_UNAVAILABLE' }))
  const { bash } = load({ shell: shellWith({ run }) })
  await soon(() => expect(bash()).rejects.toMatchObject({ code: 'SANDBOX_UNAVAILABLE', message: 'Install bubblewrap.' }))
})

it('runs and writes nothing unconfined where the host would ignore the policy', async () => {
  const [run, writeText] = [vi.fn(async () => RESULT), vi.fn(async () => {})]
  const resolve = async (path: string) => ({ targetKey: path, displayPath: path })
  const contains = (parent: { targetKey: string }, child: { targetKey: string }) => child.targetKey.startsWith(parent.targetKey)
  const { bash, call, policy } = load({ shell: shellWith({ run, sandboxMode: undefined }), fs: { resolve, contains, writeText } })
  const write = (path: string) => refusal(call(WriteFile, { chat: 'chat', path, text: '' }))
  await soon(async () =>
    expect([await refusal(bash()), await write('/elsewhere')]).toEqual(['SANDBOX_UNAVAILABLE', 'FS_SANDBOX_DENIED denied']),
  )
  policy.mode = 'read-only'
  expect(await write('/project/file')).toBe('FS_SANDBOX_DENIED denied')
  expect([run.mock.calls, writeText.mock.calls]).toEqual([[], []])
  policy.mode = 'danger-full-access'
  expect([await refusal(bash()), await write('/elsewhere')]).toEqual(['resolved', 'resolved'])
})

it('answers a body that is not JSON with 400', async () => {
  const { route } = load()
  await soon(async () =>
    expect((await route()(new Request('http://dsh.internal/', { method: 'POST', body: '{' }))).status).toBe(400),
  )
})

it('follows the live fields of the second generation of settings', async () => {
  const { value: config } = (Config as never)['~standard'].validate({ ai: 'no' })
  const { cordis, status } = load({ settings: {} }, config)
  await soon(async () =>
    expect(await status()).toMatchObject({ values: { ai: false }, problems: [{ key: 'ai', found: '"no"' }] }),
  )
  config.ai[Symbol.for('cosmokit.volatile.write')](true)
  cordis.emit('loader/volatile-update')
  expect(await status()).toMatchObject({ values: { ai: true }, problems: [] })
})

it("follows the namespace of the first generation, laid over the row's config", async () => {
  let change!: (user: object) => void
  const register = (_: string, schema: typeof Config, { base }: { base: object }) => ({
    get: () => schema({ ...base, web: false }),
    watch: (listener: (values: unknown) => void) => ((change = user => listener(schema({ ...base, ...user }))), () => {}),
  })
  const { status } = load({ settings: { register } })
  await soon(async () => expect((await status()).values).toMatchObject({ exec: 'allow', web: false }))
  change({ exec: 'off' })
  expect((await status()).values).toMatchObject({ exec: 'off', web: true, cdn: 'off' })
})
