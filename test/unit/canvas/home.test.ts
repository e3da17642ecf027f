import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { ReadVersion, RestoreVersion, WatchCanvas } from '../../../src/contract/calls/canvas.ts'
import * as Home from '../../../src/contract/calls/home.ts'
import { WatchState, WriteState } from '../../../src/contract/calls/state.ts'
import { workspacePath } from '../../../src/contract/canvas.ts'
import { titleOf } from '../../../src/node/canvas/naming.ts'
import { retargetText } from '../../../src/contract/retarget.ts'
import { newHost, PATIENT, start } from '../state/running.ts'

const PNG = 'iVBORw0KGgoAAAANSUhEUg=='
const entry = (id: string, note = 'two') =>
  `import Face from './${id}/Face'\nexport default () => <h1>Tea timer</h1> // ${note}\n`

async function open() {
  const host = await newHost()
  const { chat } = host
  const { call, watch } = await start(host)
  let workspace = join(host.workspace, 'first')
  const use = (path: string, mode: 'read-only' | 'workspace-write' = 'workspace-write') =>
    host.chats.set(chat, { workspaceRoot: (workspace = path), mode })
  use(workspace)
  const pathOf = (file: string) => join(workspace, workspacePath(file))
  function put(file: string, text: string | Buffer) {
    mkdirSync(dirname(pathOf(file)), { recursive: true })
    writeFileSync(pathOf(file), text)
  }
  async function first<A>({ pieces, stop }: { pieces: A[]; stop: () => void }) {
    await expect.poll(() => pieces.length, PATIENT).toBeGreaterThan(0)
    stop()
    return pieces[0]!
  }
  const look = async (id: string) => (await first(watch(WatchCanvas, { chat, id }))).disk!
  const values = async (canvas: string) => (await first(watch(WatchState, { store: { chat, canvas } }))).changes
  const store = (canvas: string, value: string) =>
    call(WriteState, { store: { chat, canvas }, changes: [['k', value]], cause: 'reader' })
  const list = (query = '', limit = 100) => call(Home.ListCanvases, { chat, query, limit })

  /** A canvas with a module, two versions, a value, a pin and a picture. */
  async function keep(id: string) {
    put(`${id}/Face.tsx`, 'export default 1\n')
    for (const note of ['one', 'two']) {
      put(`${id}.ui4a.tsx`, entry(id, note))
      await look(id)
    }
    await store(id, '25')
    await call(Home.PinCanvas, { chat, id, pinned: true })
    await call(Home.SavePicture, { chat, id, scheme: 'light', png: PNG })
  }
  const kept = async (id: string) => ({
    versions: (await look(id)).versions.length,
    values: await values(id),
    pinned: (await list()).canvases.find(row => row.id === id)?.pinned,
    picture: await call(Home.ReadPicture, { chat, id, scheme: 'dark' }),
  })
  const read = (file: string) => readFileSync(pathOf(file), 'utf8')
  const ids = async (query?: string, limit?: number) => (await list(query, limit)).canvases.map(({ id }) => id)
  const rename = (id: string, to: string) => call(Home.RenameCanvas, { chat, id, to })
  return { host, chat, call, watch, use, root: workspace, pathOf, put, read, look, values, store, list, ids, keep, kept, rename }
}

const WHOLE = { versions: 2, values: [['k', '25']], pinned: true, picture: PNG }
const FRESH = { versions: 1, values: [], pinned: false, picture: null }

describe('the list', () => {
  it('has pins first and then the last used, and searches ids and titles past its limit', async () => {
    const t = await open()
    t.put('a.ui4a.tsx', '\uFEFFexport default () => (\r\n<h1>\r\n  Café &amp; bar\r\n</h1>)')
    for (const id of ['b', 'c', '背单词']) t.put(`${id}.ui4a.tsx`, 'export default function App() {}')
    await t.call(Home.PinCanvas, { chat: t.chat, id: 'c', pinned: true })
    await t.call(Home.NoteUse, { chat: t.chat, id: 'b' })
    expect(await t.list('', 2)).toMatchObject({ total: 4, canvases: [{ id: 'c' }, { id: 'b', usedAt: expect.any(Number) }] })
    expect((await t.list(' BAR cafe', 1)).canvases).toMatchObject([{ id: 'a', title: 'Café & bar' }])
    expect([await t.ids('单词'), await t.ids('.*')]).toEqual([['背单词'], []])
  })

  it('names files that cannot be canvases, and renames them to ones that can', async () => {
    const t = await open()
    for (const name of ['plan-v1.2', 'my trip', '', '._litter']) t.put(`${name}.ui4a.tsx`, entry(name))
    t.put('my trip/Face.tsx', 'export default 1')
    expect(await t.list()).toMatchObject({ canvases: [], misnamed: ['', 'my trip', 'plan-v1.2'] })
    await t.rename('my trip', 'my-trip')
    await t.rename('', 'canvas')
    expect((await t.look('my-trip')).files).toEqual({
      'my-trip.ui4a.tsx': entry('my-trip'),
      'my-trip/Face.tsx': 'export default 1',
    })
    expect((await t.list()).misnamed).toEqual(['plan-v1.2'])
  })

  it('takes no picture that is not a PNG, and none of a canvas that is not there', async () => {
    const t = await open()
    t.put('a.ui4a.tsx', '')
    const save = (id: string, png: string) => t.call(Home.SavePicture, { chat: t.chat, id, scheme: 'light', png })
    await expect(save('a', btoa('<svg/>'))).rejects.toThrow(/png/)
    await expect(save('b', PNG)).rejects.toMatchObject({ code: 'CANVAS_NOT_FOUND' })
  })

  it('opens pins, pictures and a deleted canvas of format 1', async () => {
    const t = await open()
    const fixture = new URL('../../fixtures/stores/home-1/', import.meta.url)
    cpSync(new URL('trash', fixture), join(t.root, '.dsh/ui4a/trash'), { recursive: true })
    const { deleted } = await t.list()
    expect(deleted).toMatchObject([{ id: 'timer', deletedAt: 1_790_000_000_000 }])
    await t.call(Home.UndeleteCanvas, { chat: t.chat, token: deleted[0]!.token })

    // The fixture's workspace is /workspace. As if that had been moved here, its records come along.
    cpSync(new URL('home', fixture), t.host.home, { recursive: true })
    await t.call(Home.AnswerOldWorkspace, { chat: t.chat, path: '/workspace', take: true })
    expect((await t.list()).canvases).toMatchObject([{ id: 'timer', pinned: true, usedAt: 1_789_000_000_000 }])
    expect(await t.call(Home.ReadPicture, { chat: t.chat, id: 'timer', scheme: 'dark' })).toBe(PNG)
  })
})

describe('rename', () => {
  it('takes files, imports, values, versions, pin and picture along', async () => {
    const t = await open()
    await t.keep('a')
    t.put('a/bell.wav', Buffer.from([0xff, 0xfe]))
    await t.rename('a', '茶')
    expect(await t.kept('茶')).toEqual(WHOLE)
    expect([t.read('茶.ui4a.tsx'), readdirSync(t.pathOf('茶'))]).toEqual([entry('茶'), ['Face.tsx', 'bell.wav']])
    expect([(await t.look('a')).renamedTo, await t.values('a')]).toEqual(['茶', []])
    await t.call(RestoreVersion, { chat: t.chat, id: '茶', number: 1 })
    expect(t.read('茶.ui4a.tsx')).toBe(entry('茶', 'one'))
  })

  it('keeps a byte order mark and CRLF, works backwards, and frees the old name', async () => {
    const t = await open()
    const saved = (id: string) => `\uFEFF${entry(id).replaceAll('\n', '\r\n')}`
    t.put('a.ui4a.tsx', saved('a'))
    await t.store('a', '1')
    await t.rename('a', 'b')
    expect(t.read('b.ui4a.tsx')).toBe(saved('b'))
    await t.rename('b', 'a')
    expect([(await t.look('a')).renamedTo, await t.values('a')]).toEqual([undefined, [['k', '1']]])
    t.put('b.ui4a.tsx', 'another')
    expect([(await t.look('b')).renamedTo, await t.kept('b')]).toEqual([undefined, FRESH])
  })

  it.each([
    ['a', 'b', 'CANVAS_EXISTS'],
    ['a', 'folder', 'CANVAS_EXISTS'],
    ['a', 'my trip', 'BAD_CANVAS_ID'],
    ['a', '../out', 'BAD_CANVAS_ID'],
    ['a', '长'.repeat(70), 'BAD_CANVAS_ID'],
    ['../a', 'c', 'CANVAS_NOT_FOUND'],
    ['latin', 'c', 'CANVAS_UNREADABLE'],
  ])('of %s to %s is refused, and changes no file', async (id, to, code) => {
    const t = await open()
    for (const file of ['a.ui4a.tsx', 'b.ui4a.tsx', 'folder/x.ts', 'latin.ui4a.tsx']) t.put(file, entry('latin'))
    t.put('latin/Face.tsx', Buffer.from([0xe9]))
    const before = readdirSync(t.root, { recursive: true }).toSorted()
    await expect(t.rename(id, to)).rejects.toMatchObject({ code })
    expect([readdirSync(t.root, { recursive: true }).toSorted(), t.read('latin.ui4a.tsx')]).toEqual([before, entry('latin')])
  })

  it('is refused in a read-only chat, as are duplicate and delete', async () => {
    const t = await open()
    t.put('a.ui4a.tsx', '')
    t.use(t.root, 'read-only')
    const canvas = { chat: t.chat, id: 'a' }
    for (const attempt of [
      () => t.rename('a', 'b'),
      () => t.call(Home.DuplicateCanvas, canvas),
      () => t.call(Home.DeleteCanvas, canvas),
    ])
      await expect(attempt()).rejects.toMatchObject({ denied: true })
    expect(await t.ids()).toEqual(['a'])
  })
})

it('a duplicate has the values and versions, and is its own from then on', async () => {
  const t = await open()
  await t.keep('a')
  const duplicate = () => t.call(Home.DuplicateCanvas, { chat: t.chat, id: 'a' })
  expect([await duplicate(), await duplicate()]).toEqual(['a-copy', 'a-copy-2'])
  expect(await t.kept('a-copy')).toEqual({ ...WHOLE, pinned: false })
  expect((await t.call(ReadVersion, { chat: t.chat, id: 'a-copy', number: 1 })).files['a-copy.ui4a.tsx']).toBe(
    entry('a-copy', 'one'),
  )
  await t.store('a-copy', '5')
  rmSync(t.pathOf('a.ui4a.tsx'))
  expect([(await t.look('a')).renamedTo, await t.values('a'), await t.values('a-copy')]).toEqual([
    undefined,
    WHOLE.values,
    [['k', '5']],
  ])
})

describe('delete', () => {
  async function deleted() {
    const t = await open()
    await t.keep('a')
    const { token } = await t.call(Home.DeleteCanvas, { chat: t.chat, id: 'a' })
    return { ...t, which: { chat: t.chat, token } }
  }

  it('is undone whole, by another process too', async () => {
    const t = await deleted()
    expect([await t.list(), existsSync(t.pathOf('a'))]).toMatchObject([{ canvases: [], deleted: [{ id: 'a' }] }, false])
    expect(await (await start(t.host)).call(Home.UndeleteCanvas, t.which)).toBe('a')
    expect([await t.kept('a'), (await t.list()).deleted]).toEqual([WHOLE, []])
  })

  it('is undone under another name once its own is taken, and the two share nothing', async () => {
    const t = await deleted()
    t.put('a.ui4a.tsx', 'new')
    expect(await t.call(Home.UndeleteCanvas, t.which)).toBe('a-2')
    expect([await t.kept('a-2'), await t.kept('a'), t.read('a-2.ui4a.tsx')]).toEqual([WHOLE, FRESH, entry('a-2')])
  })

  it('for good leaves no file, value, version or picture', async () => {
    const t = await deleted()
    await t.call(Home.PurgeCanvas, t.which)
    const left = [t.root, t.host.home].flatMap(folder => readdirSync(folder, { recursive: true, withFileTypes: true }))
    const texts = left.filter(file => file.isFile()).map(file => readFileSync(join(file.parentPath, file.name), 'utf8'))
    expect(texts.filter(text => /Tea timer|"25"|iVBOR|export default 1/.test(text))).toEqual([])
    await expect(t.call(Home.UndeleteCanvas, t.which)).rejects.toMatchObject({ code: 'CANVAS_NOT_FOUND' })
  })

  it('is refused when the trash is a link out of the workspace', async () => {
    const t = await open()
    t.put('a.ui4a.tsx', '')
    symlinkSync(t.host.workspace, join(t.root, '.dsh/ui4a/trash'))
    await expect(t.call(Home.DeleteCanvas, { chat: t.chat, id: 'a' })).rejects.toMatchObject({ code: 'CANVAS_OUTSIDE' })
    expect(await t.ids()).toEqual(['a'])
  })
})

describe('a rename outside', () => {
  type Open = Awaited<ReturnType<typeof open>>
  function moveAndEdit(t: Open) {
    for (const end of ['', '.ui4a.tsx']) renameSync(t.pathOf(`a${end}`), t.pathOf(`b${end}`))
    t.put('b.ui4a.tsx', entry('b', 'three'))
  }
  /** As git does it: a new file with the same text. */
  function checkOut(t: Open) {
    renameSync(t.pathOf('a'), t.pathOf('b'))
    t.put('b.ui4a.tsx', entry('b'))
    rmSync(t.pathOf('a.ui4a.tsx'))
  }

  it.each([
    ['the old name', (t: Open) => t.look('a')],
    ['the new name', (t: Open) => t.look('b')],
    ['the list', async (t: Open) => expect((await t.list()).canvases).toMatchObject([{ id: 'b', pinned: true }])],
  ])('is recognised by a look at %s', async (_, notice) => {
    for (const [change, versions] of [
      [moveAndEdit, 3],
      [checkOut, 2],
    ] as const) {
      const t = await open()
      await t.keep('a')
      change(t)
      await notice(t)
      expect([(await t.look('a')).renamedTo, await t.kept('b')]).toEqual(['b', { ...WHOLE, versions }])
    }
  })

  it('is not seen in a copy, or in another canvas that comes after a delete', async () => {
    const t = await open()
    await t.keep('a')
    t.put('copy.ui4a.tsx', entry('copy'))
    expect(await t.kept('copy')).toEqual(FRESH)
    rmSync(t.pathOf('a.ui4a.tsx'))
    t.put('b.ui4a.tsx', entry('b', 'other'))
    expect([await t.kept('b'), (await t.look('a')).renamedTo, await t.values('a')]).toEqual([FRESH, undefined, WHOLE.values])
  })
})

describe('a moved workspace', () => {
  async function moved(move: (from: string, to: string) => void = renameSync) {
    const t = await open()
    for (const id of ['a', 'binned']) await t.keep(id)
    const { token } = await t.call(Home.DeleteCanvas, { chat: t.chat, id: 'binned' })
    const path = join(t.host.workspace, 'second place')
    move(t.root, path)
    t.use(path)
    const answer = (take: boolean) => t.call(Home.AnswerOldWorkspace, { chat: t.chat, path: t.root, take })
    return { ...t, token, answer, offer: () => t.call(Home.FindOldWorkspace, { chat: t.chat }) }
  }

  it('takes its records along when asked, those of deleted canvases too', async () => {
    const t = await moved()
    expect([await t.offer(), await t.kept('a')]).toEqual([{ path: t.root, canvases: 1 }, FRESH])
    await t.answer(true)
    await t.call(Home.UndeleteCanvas, { chat: t.chat, token: t.token })
    expect([await t.kept('a'), await t.kept('binned'), await t.offer()]).toEqual([WHOLE, WHOLE, null])
  })

  it('is not asked twice', async () => {
    const t = await moved()
    await t.answer(false)
    expect([await t.offer(), await t.values('a')]).toEqual([null, []])
  })

  it('is not seen in a copy of a workspace, or in one that only shares a name', async () => {
    const t = await moved((from, to) => cpSync(from, to, { recursive: true }))
    expect(await t.offer()).toBeNull()
    await expect(t.answer(true)).rejects.toMatchObject({ code: 'CANVAS_NOT_FOUND' })
    rmSync(t.root, { recursive: true })
    t.put('a.ui4a.tsx', 'something else')
    expect(await t.offer()).toBeNull()
  })
})

it.each([
  [
    'a.ui4a.tsx',
    `import x from './a/x'; import "./a/y.css"; await import( './a' )`,
    `import x from './b/x'; import "./b/y.css"; await import( './b' )`,
  ],
  ['a/ui/x.tsx', `export * from '../../a.ui4a'; import '../../a/a/z'`, `export * from '../../b.ui4a'; import '../../b/a/z'`],
  ['a.ui4a.tsx', `<img src=".dsh/ui4a/canvases/a/p.png" />`, `<img src=".dsh/ui4a/canvases/b/p.png" />`],
  ['a/x.tsx', `import './a/y'; import '../ab/y'; import 'a/y'`, undefined],
  ['a.ui4a.tsx', `readFile('./a/notes.txt')`, undefined],
])('%s: %s names its folder by the new id', (file, text, wanted) =>
  expect(retargetText(text, file, 'a', 'b')).toBe(wanted ?? text),
)

it('a quote in a new id does not end an import', () =>
  expect(retargetText(`import './a/x'`, 'a.ui4a.tsx', 'a', "it's$&")).toBe(String.raw`import './it\'s$&/x'`))

it.each([
  ['const A = () => <h3>Part</h3>; export default () => <h1 className="x"><Icon /> Whole</h1>', 'Whole'],
  ['export default function TipJar() { return <h1>Tips for {name}</h1> }', 'Tip Jar'],
  ['export default function App() {}', undefined],
])('the title of %s', (source, title) => expect(titleOf(source)).toBe(title))
