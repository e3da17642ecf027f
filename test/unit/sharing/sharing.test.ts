import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici'
import { describe, expect, it, onTestFinished } from 'vitest'
import { ReadVersion } from '../../../src/contract/calls/canvas.ts'
import { DeleteCanvas, RenameCanvas } from '../../../src/contract/calls/home.ts'
import { ListRemembered, SetRemembered } from '../../../src/contract/calls/remembered.ts'
import * as Calls from '../../../src/contract/calls/sharing.ts'
import { WriteState } from '../../../src/contract/calls/state.ts'
import { CANVAS_FOLDER } from '../../../src/contract/canvas.ts'
import { LIMITS } from '../../../src/contract/limits.ts'
import { features as CAPABILITIES } from '../../../src/node/capabilities/features.ts'
import { features as SHARING } from '../../../src/node/sharing/features.ts'
import { canvasEntries, httpsServer, rawZip } from '../../support/zips.ts'
import { newHost, start } from '../state/running.ts'

const FILES = { 'a.ui4a.tsx': 'import { B } from "./a/B"\nexport default () => <h1>Trip</h1>\n', 'a/B.tsx': 'export const B = 1' }
const BUNDLE = { id: 'a', files: FILES, values: [] }

async function open() {
  const host = await newHost()
  const { call } = await start(host, undefined, [...CAPABILITIES, ...SHARING])
  const { chat } = host
  const folder = join(host.workspace, CANVAS_FOLDER)
  const preview = (from: { zip: string } | { address: string }, sha256?: string) =>
    call(Calls.PreviewImport, { chat, from, sha256 })
  return {
    host,
    call,
    chat,
    folder,
    preview,
    put(files: Record<string, string>) {
      for (const [file, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, file)), { recursive: true })
        writeFileSync(join(folder, file), text)
      }
    },
    read: (file: string) => readFileSync(join(folder, file), 'utf8'),
    store: (canvas: string) => call(WriteState, { store: { chat, canvas }, changes: [['k', 'mine']], cause: 'reader' }),
    install: (bundle: Calls.Bundle = BUNDLE) => call(Calls.InstallCanvas, { chat, bundle }),
    shared: async (canvas: string, withValues = true) =>
      (await preview({ zip: (await call(Calls.ShareCanvas, { chat, subject: { canvas }, withValues })).zip })).bundle,
  }
}

describe('share and import', () => {
  it('take the values along only when asked, and a preview writes nothing', async () => {
    const [sender, receiver] = [await open(), await open()]
    sender.put(FILES)
    await sender.store('a')
    expect(await sender.shared('a', false)).toEqual(BUNDLE)
    const { zip, sha256 } = await sender.call(Calls.ShareCanvas, {
      chat: sender.chat,
      subject: { canvas: 'a' },
      withValues: true,
    })
    const preview = await receiver.preview({ zip }, ` SHA256:${sha256.toUpperCase()}\n`)
    expect(preview).toMatchObject({ title: 'Trip', freeId: 'a', sha256 })
    expect([readdirSync(receiver.host.workspace), existsSync(receiver.host.home)]).toEqual([[], false])
    expect(await receiver.install(preview.bundle)).toBe('a')
    expect(await receiver.shared('a')).toEqual({ ...BUNDLE, values: [['k', 'mine']] })
    await expect(receiver.preview({ zip }, 'abc')).rejects.toMatchObject({ code: 'BAD_SHA256' })
  })

  it('overwrite nothing, even at the same moment, and mend the imports', async () => {
    const t = await open()
    t.put({ 'a.ui4a.tsx': 'mine', 'a-2/notes.txt': 'mine' })
    expect((await Promise.all([t.install(), t.install()])).sort()).toEqual(['a-3', 'a-4'])
    expect([t.read('a.ui4a.tsx'), t.read('a-3/B.tsx')]).toEqual(['mine', FILES['a/B.tsx']])
    expect(t.read('a-3.ui4a.tsx')).toContain('from "./a-3/B"')
  })

  it.each(['values', 'approvals', 'all'])(
    'inherit nothing from a deleted canvas of that id and text, which left %s',
    async left => {
      const t = await open()
      const card = (canvas: string) => ({ chat: t.chat, id: 'card', canvas })
      if (left === 'all') await t.install()
      if (left !== 'approvals') await t.store('a')
      if (left !== 'values')
        await t.call(SetRemembered, { card: card('a'), call: { module: '$dsh/exec', subject: 'ls' }, isAllowed: true })
      rmSync(t.folder, { recursive: true, force: true })
      expect(await t.install()).toBe('a-2')
      expect(await t.call(ListRemembered, { card: card('a-2') })).toEqual([])
      expect((await t.shared('a-2')).values).toEqual([])
      await expect(t.call(ReadVersion, { chat: t.chat, id: 'a-2', number: 2 })).rejects.toMatchObject({
        code: 'VERSION_NOT_FOUND',
      })
    },
  )

  it('take a name that a rename or a delete has freed, with their own values and no approval', async () => {
    const t = await open()
    const [{ chat }, bundle] = [t, { ...BUNDLE, values: [['k', 'theirs'] as const] }]
    const allowed = (canvas: string) => t.call(ListRemembered, { card: { chat, id: 'card', canvas } })
    const ls = { module: '$dsh/exec', subject: 'ls' }
    await t.install()
    await t.call(SetRemembered, { card: { chat, id: 'card', canvas: 'a' }, call: ls, isAllowed: true })
    await t.call(RenameCanvas, { chat, id: 'a', to: 'b' })
    expect([await t.install(bundle), await t.shared('a')]).toEqual(['a', bundle])
    expect([await allowed('a'), await allowed('b')]).toEqual([[], [ls]])
    await t.call(DeleteCanvas, { chat, id: 'a' })
    expect([await t.install(bundle), await t.shared('a')]).toEqual(['a', bundle])
  })

  it('leave nothing when a later write fails', async () => {
    const t = await open()
    await expect(t.install({ ...BUNDLE, files: { ...FILES, [`a/b/${'x'.repeat(300)}.ts`]: '' } })).rejects.toThrow()
    expect(readdirSync(t.folder)).toEqual([])
    expect(await t.install()).toBe('a')
  })

  it('write nothing in a read-only chat, through a link, or for a bundle that was never previewed', async () => {
    const t = await open()
    await expect(t.install({ ...BUNDLE, files: { ...FILES, 'a/../../x.ts': '' } })).rejects.toMatchObject({ code: 'BAD_CANVAS' })
    t.host.chats.set(t.chat, { workspaceRoot: t.host.workspace, mode: 'read-only' })
    await expect(t.install()).rejects.toMatchObject({ code: 'FS_SANDBOX_DENIED' })
    expect(readdirSync(t.host.workspace)).toEqual([])

    const outside = join(t.host.workspace, '../outside')
    mkdirSync(outside)
    symlinkSync(outside, join(t.host.workspace, '.dsh'))
    t.host.chats.set(t.chat, { workspaceRoot: t.host.workspace, mode: 'danger-full-access' })
    await expect(t.install({ ...BUNDLE, values: [['k', 'v']] })).rejects.toMatchObject({ code: 'CANVAS_OUTSIDE' })
    expect(readdirSync(join(outside, 'ui4a/canvases'))).toEqual([])
    expect(readdirSync(join(t.host.home, 'state')).filter(name => name.includes('.json'))).toEqual([])
  })

  it('download an https address, through redirects that stay on https, and within the limit', async () => {
    const t = await open()
    const files = await httpsServer((request, response) => {
      if (request.url === '/a.zip') response.end(rawZip(canvasEntries('a', FILES)))
      else if (request.url === '/page') response.writeHead(200, { 'content-type': 'text/html' }).end('<html>')
      else if (request.url === '/huge') response.write(Buffer.alloc(LIMITS.zipBytes + 1))
      else response.writeHead(404).end()
    })
    const plain = `${files.origin.replace('https', 'http')}/a.zip`
    const release = await httpsServer((request, response) =>
      response.writeHead(302, { location: request.url === '/plain' ? plain : files.origin + request.url }).end(),
    )
    const before = getGlobalDispatcher()
    onTestFinished(() => setGlobalDispatcher(before))
    setGlobalDispatcher(new Agent({ connect: { ca: [files, release].map(({ certificate }) => readFileSync(certificate)) } }))

    expect((await t.preview({ address: ` ${release.origin}/a.zip ` })).bundle).toEqual(BUNDLE)
    for (const [address, message] of [
      [plain, 'is not an https address'],
      [`${release.origin}/plain`, 'redirected to an address that is not https'],
      [`${files.origin.replace('//', '//me:secret@')}/a.zip`, 'cannot hold a user name'],
      [`${files.origin}/page`, 'gives a web page'],
      [`${files.origin}/huge`, 'larger than the limit of 16 MB'],
      [`${files.origin}/gone`, 'answered 404'],
    ])
      await expect(t.preview({ address: address! })).rejects.toThrow(message)
  })
})

describe('the library', () => {
  it('keeps a card and a canvas without their values, and copies them into another workspace', async () => {
    const t = await open()
    const add = (subject: Calls.Subject) => t.call(Calls.AddToLibrary, { chat: t.chat, subject })
    t.put(FILES)
    await t.store('a')
    const card = {
      entry: 'card.tsx',
      files: { 'card.tsx': 'export default function TipJar() {}' },
      values: [['k', 'mine'] as const],
    }
    expect([await add({ canvas: 'a' }), await add({ canvas: 'a' }), await add(card)]).toEqual([true, false, true])
    const items = await t.call(Calls.ListLibrary, {})
    expect(items.map(({ canvas }) => canvas)).toEqual([
      { id: 'tip-jar', title: 'Tip Jar', files: 1 },
      { id: 'a', title: 'Trip', files: 2 },
    ])
    for (const { path } of items) expect(readFileSync(path, 'utf8')).not.toContain('mine')

    const other = join(t.host.workspace, '../other')
    mkdirSync(other)
    t.host.chats.set('other', { workspaceRoot: other, mode: 'workspace-write' })
    const { key } = items[1]!
    expect(await t.call(Calls.CopyFromLibrary, { chat: 'other', key })).toBe('a')
    await t.call(Calls.RemoveFromLibrary, { key })
    expect(await t.call(Calls.ListLibrary, {})).toEqual([items[0]])
    expect(readFileSync(join(other, CANVAS_FOLDER, 'a/B.tsx'), 'utf8')).toBe(FILES['a/B.tsx'])
    await expect(t.call(Calls.CopyFromLibrary, { chat: 'other', key })).rejects.toMatchObject({ code: 'LIBRARY_ITEM_NOT_FOUND' })
  })

  it('opens format 1, lists a file that it cannot read, and refuses an item past its limit', async () => {
    const t = await open()
    cpSync('test/fixtures/stores/library-1', t.host.home, { recursive: true })
    const [item] = await t.call(Calls.ListLibrary, {})
    expect(item!.canvas).toEqual({ id: 'tally', title: 'Tally', files: 2 })
    expect(await t.call(Calls.CopyFromLibrary, { chat: t.chat, key: item!.key })).toBe('tally')
    expect(t.read('tally/Count.tsx')).toContain('usePersistedState')

    const later = readFileSync(item!.path, 'utf8').replace('"version":1', '"version":2')
    for (let count = 1; count < LIMITS.libraryItems; count++)
      writeFileSync(join(dirname(item!.path), `${String(count).padStart(32, '0')}.json`), later)
    const unreadable = (await t.call(Calls.ListLibrary, {})).filter(({ canvas }) => !canvas)
    expect(unreadable).toHaveLength(LIMITS.libraryItems - 1)
    await expect(t.call(Calls.CopyFromLibrary, { chat: t.chat, key: unreadable[0]!.key })).rejects.toThrow('a later version')
    t.put(FILES)
    await expect(t.call(Calls.AddToLibrary, { chat: t.chat, subject: { canvas: 'a' } })).rejects.toThrow('500 items, the limit')
  })
})
