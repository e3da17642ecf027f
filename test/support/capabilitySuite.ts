// How the node half answers a card's calls. The same cases run on the fakes and in both real hosts.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, vi } from 'vitest'
import type { Call } from '../../src/contract/call.ts'
import { Bash, ReadBytes, ReadDirectory, ReadFile, Search, StreamText, WriteFile } from './cardCalls.ts'
import { LIMITS } from '../../src/contract/limits.ts'
import type { Policy } from '../../src/services/host/SandboxPolicy.ts'

export interface World {
  readonly call: Call
  /** A chat in workspace-write mode, under the default settings. */
  readonly chat: string
  readonly workspace: string
  setMode(mode: Policy['mode']): Promise<void>
  /** The model sends `one two`, four characters at a time. Then it ends as told. */
  scriptModel(end: 'stop' | 'hang' | 'length' | 'unauthorised'): void
  /** The card's requests to the model. */
  modelRequests(): readonly { readonly system?: string; readonly model?: string; readonly open: boolean }[]
  readonly chatModel: string
  scriptSearch(sources: { url: string; title: string }[]): void
}

export const PROMPT = 'count for the card'

export const soon = (check: () => unknown) => vi.waitFor(check, { timeout: 40_000, interval: 20 })

/** `<code>`, or `<code> denied`. */
export const refusal = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => 'resolved',
    error => (error.denied ? `${error.code} denied` : error.code),
  )

function put(path: string, content: string | Uint8Array) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
}

export const CASES: Record<string, (world: World) => Promise<void>> = {
  async 'files are listed, read and written, up to the limit'({ call, chat, workspace }) {
    const at = (path: string) => ({ chat, path: `suite/${path}` })
    const disk = (path: string) => join(workspace, 'suite', path)
    put(disk('名字.txt'), '\uFEFFhéllo\r\n')
    put(disk('raw.bin'), Uint8Array.of(0, 255, 128))
    put(disk('deep/huge.txt'), '')
    truncateSync(disk('deep/huge.txt'), LIMITS.fileBytes + 1)
    symlinkSync('nowhere', disk('dangling'))
    symlinkSync('loop', disk('loop'))

    expect(await call(ReadDirectory, at(''))).toEqual([
      { name: 'deep', type: 'directory' },
      { name: 'raw.bin', type: 'file', size: 3 },
      { name: '名字.txt', type: 'file', size: 11 },
    ])
    expect(await call(ReadDirectory, { chat, path: '' })).toContainEqual({ name: 'suite', type: 'directory' })
    expect(await call(ReadFile, { chat, path: disk('名字.txt') })).toBe('héllo\r\n')
    expect(await call(ReadBytes, at('raw.bin'))).toEqual({ '$dsh:bytes': Buffer.of(0, 255, 128).toString('base64') })

    const full = '字'.repeat(LIMITS.fileBytes / 4) + '"'.repeat(LIMITS.fileBytes / 4)
    await call(WriteFile, { ...at('new/full.txt'), text: full })
    expect((await call(ReadFile, at('new/full.txt'))) === full).toBe(true)
    await Promise.all(Array.from({ length: 30 }, (_, n) => call(WriteFile, { ...at('saved.txt'), text: `save ${n}` })))
    expect(readFileSync(disk('saved.txt'), 'utf8')).toBe('save 29')

    const failures = {
      FS_NOT_FOUND: [call(ReadFile, at('absent.txt')), call(ReadDirectory, at('absent'))],
      FS_NOT_TEXT: [call(ReadFile, at('raw.bin'))],
      FS_NOT_DIRECTORY: [call(ReadDirectory, at('raw.bin'))],
      FS_NOT_REGULAR_FILE: [call(ReadFile, at('deep')), call(WriteFile, { ...at('deep'), text: '' })],
      FS_TOO_LARGE: [call(ReadBytes, at('deep/huge.txt')), call(WriteFile, { ...at('over.txt'), text: `${full}!` })],
    }
    const outcomes = Object.entries(failures).flatMap(([code, calls]) => calls.map(async made => [await refusal(made), code]))
    for (const [outcome, code] of await Promise.all(outcomes)) expect(outcome).toBe(code)
    await expect(call(ReadFile, at('deep/huge.txt'))).rejects.toThrow('8 MB')
    expect(existsSync(disk('over.txt'))).toBe(false)
  },

  async 'text and bytes are written only over what was expected'({ call, chat, workspace, setMode }) {
    const bytes = (...values: number[]) => ({ '$dsh:bytes': Buffer.of(...values).toString('base64') })
    const write = (text: unknown, expected?: unknown) =>
      refusal(call(WriteFile, { chat, path: 'guarded/file', text, expect: expected }))
    const file = join(workspace, 'guarded/file')
    expect([await write('a', 'other'), await write(bytes(0, 255), ''), await write('a', '')]).toEqual([
      'FS_CHANGED',
      'resolved',
      'FS_CHANGED',
    ])
    expect([...readFileSync(file)]).toEqual([0, 255])
    expect(await write('\uFEFF一\r\n', bytes(0, 255))).toBe('resolved')
    const rivals = await Promise.all([write(bytes(1), '一\r\n'), write('two', '一\r\n'), write(bytes(3), '一\r\n')])
    expect(rivals).toEqual(['resolved', 'FS_CHANGED', 'FS_CHANGED'])
    expect(await refusal(call(WriteFile, { chat, path: 'guarded', text: bytes(1) }))).toBe('FS_NOT_REGULAR_FILE')
    await setMode('read-only')
    expect(await write(bytes(4))).toBe('FS_SANDBOX_DENIED denied')
    expect([readdirSync(dirname(file)), [...readFileSync(file)]]).toEqual([['file'], [1]])
  },

  async "each call obeys the chat's policy as it is then"({ call, chat, workspace, setMode }) {
    // Its name begins with the workspace's, which a comparison of prefixes would let through.
    const beside = `${workspace}-private`
    put(join(beside, 'secret.txt'), 'secret')
    mkdirSync(join(workspace, 'links'))
    symlinkSync(beside, join(workspace, 'links/folder'))
    symlinkSync(join(beside, 'secret.txt'), join(workspace, 'links/file'))
    const paths = [join(beside, 'secret.txt'), 'links/file', 'links/folder/secret.txt']
    for (const path of [...paths, '..', '../absent.txt'])
      for (const spec of [ReadFile, ReadBytes, ReadDirectory as never])
        expect(await refusal(call(spec, { chat, path })), path).toBe('FS_SANDBOX_DENIED denied')
    expect(await call(ReadDirectory, { chat, path: 'links' })).toContainEqual({ name: 'file', type: 'file' })

    await setMode('read-only')
    expect(await refusal(call(WriteFile, { chat, path: 'refused.txt', text: '' }))).toBe('FS_SANDBOX_DENIED denied')
    expect((await call(Bash, { chat, command: 'touch refused.txt', approved: true })).exitCode).toBe(1)
    expect(existsSync(join(workspace, 'refused.txt'))).toBe(false)

    await setMode('danger-full-access')
    for (const path of paths) expect(await call(ReadFile, { chat, path })).toBe('secret')
  },

  async 'an unknown chat is refused everything'({ call, workspace }) {
    for (const chat of ['session-that-never-was', '', '../..']) {
      const calls = [
        call(ReadDirectory, { chat, path: '.' }),
        call(WriteFile, { chat, path: 'stray.txt', text: '' }),
        call(Bash, { chat, command: 'touch stray.txt', approved: true }),
        call(StreamText, { chat, prompt: PROMPT }),
        call(Search, { chat, query: 'tides' }),
      ]
      expect(await Promise.all(calls.map(refusal))).toEqual(Array(5).fill('UNKNOWN_CHAT denied'))
    }
    expect(existsSync(join(workspace, 'stray.txt'))).toBe(false)
  },

  async 'a command needs approval, runs in the workspace, and dies when aborted'({ call, chat, workspace }) {
    expect(await refusal(call(Bash, { chat, command: 'touch unasked.txt', approved: false }))).toBe('APPROVAL_REQUIRED denied')
    expect(existsSync(join(workspace, 'unasked.txt'))).toBe(false)
    expect(await call(Bash, { chat, command: 'pwd; echo 错 >&2; exit 3', approved: true })).toEqual({
      stdout: `${workspace}\n`,
      stderr: '错\n',
      exitCode: 3,
      signal: null,
      timedOut: false,
      truncated: { stdout: false, stderr: false },
    })

    const stopping = new AbortController()
    const command = 'flock lock.txt sh -c "touch began.txt; sleep 12"; touch ended.txt'
    const aborted = call(Bash, { chat, command, approved: true }, { signal: stopping.signal }).catch(error => error.name)
    await soon(() => expect(existsSync(join(workspace, 'began.txt'))).toBe(true))
    stopping.abort()
    expect(await aborted).toBe('AbortError')
    // The lock is free only when the command's children have ended too.
    expect((await call(Bash, { chat, command: 'flock -w 8 lock.txt true', approved: true })).exitCode).toBe(0)
    expect(existsSync(join(workspace, 'ended.txt'))).toBe(false)
  },

  async "the chat's model streams in pieces, fails aloud, and is hung up on"(world) {
    const { call, chat } = world
    let pieces: string[] = []
    const ask = (end: Parameters<World['scriptModel']>[0], signal?: AbortSignal) => {
      world.scriptModel(end)
      pieces = []
      return call(StreamText, { chat, prompt: PROMPT, system: 'Be {{brief}}.' }, { signal, onPiece: piece => pieces.push(piece) })
    }
    await ask('stop')
    expect(pieces).toEqual(['one ', 'two'])
    expect(world.modelRequests()).toMatchObject([{ system: expect.stringContaining('Be {{brief}}.'), model: world.chatModel }])
    expect(await refusal(ask('unauthorised'))).toBe('AUTH')
    expect([await refusal(ask('length')), pieces.join('')]).toEqual(['MAX_TOKENS', 'one two'])

    const stopping = new AbortController()
    const aborted = ask('hang', stopping.signal).catch(error => error.name)
    await soon(() => expect(pieces.join('')).toBe('one two'))
    expect(world.modelRequests().at(-1)?.open).toBe(true)
    stopping.abort()
    expect(await aborted).toBe('AbortError')
    await soon(() => expect(world.modelRequests().at(-1)?.open).toBe(false))
  },

  async 'a search gives its sources, as many as were asked for'({ call, chat, scriptSearch }) {
    const sources = ['a', 'b', 'c'].map(name => ({ url: `https://example.org/${name}`, title: name }))
    scriptSearch(sources)
    expect(await call(Search, { chat, query: 'tides' })).toEqual({ sources, truncated: false })
    expect(await call(Search, { chat, query: 'tides', maxResults: 2 })).toEqual({ sources: sources.slice(0, 2), truncated: true })
    expect(await refusal(call(Search, { chat, query: 'tides', maxResults: -1 }))).toBe('INVALID_ARGUMENT')
    expect(await refusal(call(Search, { chat, query: ' ' }))).toBe('INVALID_ARGUMENT')
  },
}
