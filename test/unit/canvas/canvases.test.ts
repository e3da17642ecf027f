import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as Effect from 'effect/Effect'
import { describe, expect, it } from 'vitest'
import { applyPiece, type LiveCanvas } from '../../../src/client/canvas/live.ts'
import * as Calls from '../../../src/contract/calls/canvas.ts'
import { ListCanvases } from '../../../src/contract/calls/home.ts'
import { AnswerSetAside, WatchState, WriteState } from '../../../src/contract/calls/state.ts'
import { workspacePath } from '../../../src/contract/canvas.ts'
import { diff, filesOf, VERSIONS, withVersion } from '../../../src/node/canvas/history.ts'
import { fileNameOf, suggestId } from '../../../src/node/canvas/naming.ts'
import { newHost, PATIENT, start } from '../state/running.ts'

const ENTRY = 'a.ui4a.tsx'
const file_path = workspacePath(ENTRY)

async function open() {
  const host = await newHost()
  const { chat, toolCalls } = host
  const { call, watch } = await start(host)
  const pathOf = (file: string) => join(host.workspace, workspacePath(file))
  const put = (file: string, text: string) => {
    mkdirSync(dirname(pathOf(file)), { recursive: true })
    writeFileSync(pathOf(file), text)
  }
  return {
    host,
    chat,
    call,
    watch,
    put,
    pathOf,
    read: (file: string) => readFileSync(pathOf(file), 'utf8'),
    stream: (text: string, id = 'call') => toolCalls.stream(chat, id, text),
    run: (args: object, tool?: () => void) => Effect.runPromise(toolCalls.run({ chat, call: 'call', arguments: args }, tool)),
    version: (number: number) => call(Calls.ReadVersion, { chat, id: 'a', number }),
    async panel() {
      const { pieces, stop } = watch(Calls.WatchCanvas, { chat, id: 'a' })
      await expect.poll(() => pieces.length, PATIENT).toBeGreaterThan(0)
      const states = () => pieces.map((_, at) => pieces.slice(0, at + 1).reduce<LiveCanvas>(applyPiece, { drafts: {} }))
      return { pieces, stop, states, now: () => states().at(-1)! }
    },
  }
}

describe('the stored values of a deleted canvas', () => {
  async function deleted() {
    const t = await open()
    const store = { chat: t.chat, canvas: 'a' }
    await t.run({ file_path, content: 'old' }, () => t.put(ENTRY, 'old'))
    await t.call(WriteState, { store, changes: [['k', 'old']], cause: 'reader' })
    rmSync(t.pathOf(ENTRY))
    async function stored() {
      const { pieces } = t.watch(WatchState, { store })
      await expect.poll(() => pieces.length, PATIENT).toBeGreaterThan(0)
      return [pieces[0]!.changes, pieces[0]!.setAside?.why]
    }
    return { ...t, store, stored }
  }

  it('are set aside before a new one streams, once, and can be had back', async () => {
    const t = await deleted()
    t.stream(`{"file_path":"${file_path}","content":"ne`)
    const panel = await t.panel()
    await expect.poll(() => panel.now().drafts, PATIENT).toEqual({ [ENTRY]: 'ne' })
    expect(await t.stored()).toEqual([[], 'replaced'])
    await t.call(WriteState, { store: t.store, changes: [['typed', '1']], cause: 'reader' })
    await t.run({ file_path, content: 'new' }, () => t.put(ENTRY, 'new'))
    await t.call(AnswerSetAside, { store: t.store, restore: true })
    expect(await t.stored()).toEqual([Object.entries({ typed: '1', k: 'old' }), undefined])
  })

  it('come back with it, after a write that never landed', async () => {
    const t = await deleted()
    t.stream(`{"file_path":"${file_path}","content":"ne`)
    await expect.poll(t.stored, PATIENT).toEqual([[], 'replaced'])
    await t.call(Calls.RestoreVersion, { chat: t.chat, id: 'a', number: 1 })
    expect(await t.stored()).toEqual([[['k', 'old']], undefined])
  })

  it.each([
    ['new', [[], 'replaced']],
    ['old', [[['k', 'old']], undefined]],
  ])('when a command writes the %s text', async (text, wanted) => {
    const t = await deleted()
    await t.run({ command: `cat > ${file_path}` }, () => t.put(ENTRY, text))
    await t.panel()
    expect(await t.stored()).toEqual(wanted)
  })
})

describe('an open canvas', () => {
  it('follows its files from before its folder exists until after it is deleted', async () => {
    const t = await open()
    const panel = await t.panel()
    const files = () => panel.now().disk?.files
    t.put(ENTRY, 'one')
    await expect.poll(files, PATIENT).toEqual({ [ENTRY]: 'one' })
    t.put('a/deep/er/b.ts', 'two')
    await expect.poll(files, PATIENT).toEqual({ [ENTRY]: 'one', 'a/deep/er/b.ts': 'two' })
    rmSync(join(t.host.workspace, '.dsh'), { recursive: true })
    await expect.poll(files, PATIENT).toEqual({})
  })

  it('is no longer watched once it is closed', async () => {
    const t = await open()
    const panel = await t.panel()
    panel.stop()
    await t.call(ListCanvases, { chat: t.chat, query: '', limit: 1 })
    const other = t.watch(Calls.WatchCanvas, { chat: t.chat, id: 'b' })
    t.put(ENTRY, 'unseen')
    // Another canvas is the clock: by its second change, a live watch would have kept a version.
    for (const text of ['1', '2']) {
      t.put('b.ui4a.tsx', text)
      await expect.poll(() => other.pieces.at(-1)?.disk?.files['b.ui4a.tsx'], PATIENT).toBe(text)
    }
    await expect(t.version(1)).rejects.toMatchObject({ code: 'VERSION_NOT_FOUND' })
  })

  it('streams appended text, and goes from the draft straight to the landed file', async () => {
    const t = await open()
    t.put(ENTRY, 'old')
    const panel = await t.panel()
    const opened = t.watch(Calls.WatchWrites, { chat: t.chat })
    t.stream(`{"file_path":"${file_path}","content":"first\\n`)
    await expect.poll(() => panel.now().drafts, PATIENT).toEqual({ [ENTRY]: 'first\n' })
    t.stream('second"}')
    await expect.poll(() => panel.pieces.at(-1), PATIENT).toEqual({ drafts: [{ file: ENTRY, from: 6, text: 'second' }] })
    await t.run({ file_path, content: 'first\nsecond' }, () => t.put(ENTRY, 'first\nsecond'))
    await expect.poll(() => panel.now().drafts, PATIENT).toEqual({})
    const shown = panel.states().map(({ disk, drafts }) => drafts[ENTRY] ?? disk?.files[ENTRY])
    expect(shown.lastIndexOf('old')).toBe(0)
    expect(panel.now().disk?.files[ENTRY]).toBe('first\nsecond')
    expect(opened.pieces.map(({ id }) => id)).toEqual(['a'])
  })

  it('streams several files of one step, with the path after the content', async () => {
    const t = await open()
    t.stream(`{"content":"entry","file_path":${JSON.stringify(t.pathOf(ENTRY))}}`, 'one')
    t.stream('{"file_path":"notes.md","content":"no canvas"}', 'two')
    t.stream(`{"command":"create","path":"${workspacePath('a/b.ts')}","file_text":"mod`, 'three')
    const panel = await t.panel()
    await expect
      .poll(() => Object.entries(panel.now().drafts), PATIENT)
      .toEqual([
        [ENTRY, 'entry'],
        ['a/b.ts', 'mod'],
      ])
  })

  it.each(['refused', 'stopped'])('falls back to the disk when a write is %s', async how => {
    const t = await open()
    t.put(ENTRY, 'old')
    const panel = await t.panel()
    t.stream(`{"file_path":"${file_path}","content":"new`)
    await expect.poll(() => panel.now().drafts, PATIENT).toEqual({ [ENTRY]: 'new' })
    if (how === 'refused') await t.run({ file_path, content: 'new' })
    else t.host.toolCalls.abandon(t.chat)
    await expect.poll(() => panel.now().drafts, PATIENT).toEqual({})
    expect(panel.now().disk).toMatchObject({ files: { [ENTRY]: 'old' }, versions: [{ number: 1 }] })
  })
})

it('is opened by a write or an edit, and by nothing else', async () => {
  const t = await open()
  const { pieces } = t.watch(Calls.WatchWrites, { chat: t.chat })
  const opened = () => pieces.map(({ id }) => id)
  const pathTo = (id: string) => workspacePath(`${id}.ui4a.tsx`)
  for (const id of ['a', 'edited', 'shell']) t.put(`${id}.ui4a.tsx`, 'old')
  await t.run({ file_path }, () => {})
  await t.run({ command: `cat ${file_path}` }, () => {})
  await t.run({ command: 'git checkout .' }, () => t.put(ENTRY, 'new'))
  await t.run({ file_path, old_string: 'absent', new_string: '' })
  await t.run({ file_path: workspacePath('no-entry/x.ts'), content: '' }, () => t.put('no-entry/x.ts', ''))
  await t.run({ file_path: pathTo('edited'), old_string: 'old', new_string: 'new' }, () => t.put('edited.ui4a.tsx', 'new'))
  await expect.poll(opened, PATIENT).toEqual(['edited'])
  await t.run({ command: `sed -i s/old/new/ ${pathTo('shell')}` }, () => t.put('shell.ui4a.tsx', 'new'))
  await expect.poll(opened, PATIENT).toEqual(['edited', 'shell'])
})

describe('versions', () => {
  it('are kept around each tool call while no panel is open', async () => {
    const t = await open()
    t.put(ENTRY, 'by hand\nsame\n')
    await t.run({ file_path, content: '' }, () => t.put(ENTRY, 'written\nsame\n'))
    await t.run({ command: 'touch' }, () => t.put(ENTRY, 'written\nsame\n'))
    await t.run({ command: 'generate' }, () => t.put('a/b.ts', 'b\n'))
    expect((await t.version(2)).diff).toEqual([{ file: ENTRY, lines: ['@@ -1 +1 @@', '-by hand', '+written', ' same'] }])
    expect((await t.version(3)).diff).toEqual([{ file: 'a/b.ts', lines: ['@@ -1 +1 @@', '+b'] }])
  })

  it('are the last 50, with no text that only a dropped one used', () => {
    let history = VERSIONS.empty
    for (let n = 1; n <= 60; n++) history = withVersion(history, { [ENTRY]: `v${n}`, 'a/b.ts': 'shared' }, n)
    expect([filesOf(history, 10), filesOf(history, 11)]).toEqual([undefined, { [ENTRY]: 'v11', 'a/b.ts': 'shared' }])
    expect(Object.keys(history.texts)).toHaveLength(51)
  })

  it('show a file that changed beyond comparison as replaced, and ignore line endings', () => {
    const lines = (mark: string) => Array.from({ length: 5000 }, (_, n) => `${mark}${n}\n`).join('')
    expect(diff({ f: lines('a') }, { f: lines('b') })[0]?.lines).toHaveLength(10_001)
    expect(diff({ f: 'a\r\nb\r\n' }, { f: 'a\nb\n' })).toEqual([{ file: 'f', lines: [] }])
  })

  it('keep the modules that a restore replaces, even with no entry', async () => {
    const t = await open()
    await t.run({ command: 'make' }, () => t.put(ENTRY, 'one'))
    rmSync(t.pathOf(ENTRY))
    t.put('a/only.ts', 'the only copy')
    await t.call(Calls.RestoreVersion, { chat: t.chat, id: 'a', number: 1 })
    expect((await t.version(2)).files).toEqual({ 'a/only.ts': 'the only copy' })
    expect((await t.version(3)).files).toEqual({ [ENTRY]: 'one' })
  })

  it('restore all files as one new version, after keeping what was there', async () => {
    const t = await open()
    await t.run({ command: 'make' }, () => (t.put(ENTRY, 'one'), t.put('a/old.ts', 'old')))
    rmSync(t.pathOf('a/old.ts'))
    t.put(ENTRY, 'two')
    t.put('a/new.ts', 'new')
    await t.call(Calls.RestoreVersion, { chat: t.chat, id: 'a', number: 1 })
    expect([t.read(ENTRY), t.read('a/old.ts'), existsSync(t.pathOf('a/new.ts'))]).toEqual(['one', 'old', false])
    expect((await t.version(2)).files).toEqual({ [ENTRY]: 'two', 'a/new.ts': 'new' })
    expect((await t.version(3)).files).toEqual((await t.version(1)).files)
    await expect(t.version(4)).rejects.toMatchObject({ code: 'VERSION_NOT_FOUND' })
  })
})

describe("the reader's writes", () => {
  it('keep the line endings, and never overwrite a newer change', async () => {
    const t = await open()
    const save = (base: string, text: string, file = ENTRY) => t.call(Calls.SaveCanvasFile, { chat: t.chat, file, base, text })
    t.put(ENTRY, '\uFEFFone\r\n')
    await save('one\r\n', 'one\ntwo\n')
    await expect(save('one\r\n', 'late')).rejects.toMatchObject({ code: Calls.STALE_SAVE })
    await expect(save('one\r\ntwo\r\n', 'x'.repeat(2 ** 20 + 1))).rejects.toMatchObject({ code: 'CANVAS_TOO_LARGE' })
    await expect(save('', 'x', 'a/../../../../x.ts')).rejects.toMatchObject({ code: 'BAD_CANVAS_FILE' })
    expect(t.read(ENTRY)).toBe('one\r\ntwo\r\n')
  })

  it('are all denied in a read-only chat', async () => {
    const t = await open()
    const { chat } = t
    await t.run({ command: 'make' }, () => t.put(ENTRY, 'one'))
    t.put('a/extra.ts', 'kept')
    t.host.chats.set(chat, { workspaceRoot: t.host.workspace, mode: 'read-only' })
    const refusal = { code: 'FS_SANDBOX_DENIED', denied: true }
    await expect(t.call(Calls.RestoreVersion, { chat, id: 'a', number: 1 })).rejects.toMatchObject(refusal)
    await expect(t.call(Calls.SaveCanvasFile, { chat, file: ENTRY, base: 'one', text: '' })).rejects.toMatchObject(refusal)
    await expect(t.call(Calls.CreateCanvas, { chat, source: '', stored: [] })).rejects.toMatchObject(refusal)
    expect([t.read(ENTRY), t.read('a/extra.ts')]).toEqual(['one', 'kept'])
  })

  it('make no canvas that would be over the limit', async () => {
    const t = await open()
    const created = t.call(Calls.CreateCanvas, { chat: t.chat, source: 'x'.repeat(2 ** 20), stored: [] })
    await expect(created).rejects.toMatchObject({ code: 'CANVAS_TOO_LARGE' })
    expect(existsSync(t.pathOf('card.ui4a.tsx'))).toBe(false)
  })

  it('save a card under a free name, with its own values only', async () => {
    const t = await open()
    const { chat } = t
    const source = 'export default function TipJar() {}\n'
    t.put('tip-jar.ui4a.tsx', 'mine')
    t.put('tip-jar-2/module.ts', '')
    await t.call(WriteState, { store: { chat }, changes: [['salary', '98000']], cause: 'reader' })
    const ids = await Promise.all([1, 2].map(() => t.call(Calls.CreateCanvas, { chat, source, stored: [['tip', '5']] })))
    expect(ids.sort()).toEqual(['tip-jar-3', 'tip-jar-4'])
    expect([t.read('tip-jar.ui4a.tsx'), t.read('tip-jar-3.ui4a.tsx')]).toEqual(['mine', source])
    const { pieces } = t.watch(WatchState, { store: { chat, canvas: 'tip-jar-3' } })
    await expect.poll(() => pieces[0]?.changes, PATIENT).toEqual([['tip', '5']])
  })

  it.each([
    ['const TodoList = () => null\nexport default memo(TodoList)', 'todo-list'],
    ['export default function App() { return <h2 className="x">背单词 v1.2</h2> }', '背单词-v1-2'],
    ['export default () => <h1>{title}</h1>', 'card'],
  ])('name %j as %s', (source, id) => expect(suggestId(source)).toBe(id))
})

it('names an exported file by the words of its title', () => {
  expect(['Tip Jar', '-背单词!', '🙂'].map(fileNameOf)).toEqual(['tip-jar', '背单词', 'card'])
})
