import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import * as Effect from 'effect/Effect'
import { describe, expect, it } from 'vitest'
import { ViewCanvas, WatchCanvas, WatchWrites } from '../../../src/contract/calls/canvas.ts'
import { entryOf, workspacePath } from '../../../src/contract/canvas.ts'
import type { FakeChat } from '../../../src/layers/fake/chats.ts'
import { patchedFiles } from '../../../src/node/canvas/arguments.ts'
import { MOST, overviewNotice } from '../../../src/node/canvas/overview.ts'
import { REPEAT_TURNS } from '../../../src/node/canvas/telling.ts'
import { newHost, PATIENT, start } from '../state/running.ts'

const pathOf = (id: string) => workspacePath(entryOf(id))
const patch = (...lines: string[]) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n')

async function open() {
  const host = await newHost()
  const { chat, workspace, turns, toolCalls } = host
  const { watch } = await start(host)
  const put = (path: string, text = 'x') => {
    const whole = resolve(host.chats.get(chat)!.directory ?? workspace, path)
    mkdirSync(dirname(whole), { recursive: true })
    writeFileSync(whole, text)
  }
  /** Runs a tool, and gives what is added to its result. */
  async function run(args: unknown, tool: () => void, by = chat) {
    await Effect.runPromise(toolCalls.run({ chat: by, call: 'call', arguments: args }, tool))
    const result = { chat: by, name: 'tool', arguments: args, value: undefined, failed: false }
    return (await Effect.runPromise(turns.toolResult(result))).map(({ text }) => text).join('\n')
  }
  const writes = watch(WatchWrites, { chat })
  return {
    ...host,
    watch,
    put,
    run,
    opened: () => writes.pieces.map(({ id }) => id),
    write: (file_path: string) => run({ file_path, content: 'x' }, () => put(file_path)),
    change: (change: Partial<FakeChat>) => host.chats.set(chat, { ...host.chats.get(chat)!, ...change }),
    /** Plays a turn, and gives what went with the reader's message. */
    async say() {
      const before = turns.heard(chat).length
      await Effect.runPromise(Effect.zipRight(turns.say(chat, 'Hello'), turns.end(chat)))
      return turns.heard(chat)[before]?.text ?? ''
    },
  }
}

describe('the note on canvases', () => {
  it('comes when there is news, and not otherwise', async () => {
    const t = await open()
    expect(await t.say()).toBe('')
    t.put(pathOf('timer'))
    t.put(pathOf('budget'))
    expect(await t.say()).toContain(`${join(t.workspace, pathOf('<id>'))}: "budget", "timer".\nNone is open.`)
    t.put(pathOf('timer'), 'edited')
    expect(await t.say()).toBe('')

    const view = t.watch(ViewCanvas, { chat: t.chat, id: 'timer' })
    await expect.poll(t.say, PATIENT).toContain('The reader has "timer" open.')
    view.stop()
    await expect.poll(t.say, PATIENT).toContain('None is open. The reader last looked at "timer".')
    rmSync(join(t.workspace, '.dsh'), { recursive: true })
    expect(await t.say()).toMatch(/no canvases now\.$/)
  })

  it('is repeated in a long chat', async () => {
    const t = await open()
    t.put(pathOf('timer'))
    const told = []
    for (let turn = 0; turn < REPEAT_TURNS * 2; turn++) if (await t.say()) told.push(turn)
    expect(told).toEqual([0, REPEAT_TURNS + 1])
  })

  it.each([5, 80])('is bounded, and keeps the newest of 500 names of %i characters', length => {
    const ids = Array.from({ length: 500 }, (_, at) => `<${at}>`.padEnd(length, '画'))
    const { text } = overviewNotice({ workspace: '/w', ids, viewed: { id: ids[499]!, isOpen: true } })
    expect(Buffer.byteLength(text)).toBeLessThan(MOST.bytes + 600)
    expect(text).toMatch(/"\\u003c0>.*, and 4\d\d older ones\.\nThe reader has "\\u003c499>/)
  })
})

describe('a file that cannot be a canvas', () => {
  it.each([
    ['plan-v1.2.ui4a.tsx', 'has a dot', 'plan-v1-2'],
    ['my trip.ui4a.tsx', 'has a space', 'my-trip'],
    ['trips/rome.ui4a.tsx', 'has a slash', 'trips-rome'],
    ['timer.tsx', 'must end in .ui4a.tsx', 'timer'],
  ])('%s is explained in the result', async (file, why, id) => {
    const t = await open()
    const said = await t.write(workspacePath(file))
    expect(said).toContain(why)
    expect(said).toContain(`Move it to ${join(t.workspace, pathOf(id))}`)
  })

  it('is explained after a patch and a command too, but not after a read', async () => {
    const t = await open()
    const path = pathOf('my trip')
    expect(await t.run({ patch: patch(`*** Add File: ${path}`, '+x') }, () => t.put(path))).toContain('has a space')
    expect(await t.run({ command: `cp a "${path}"` }, () => t.put(path))).toContain('has a space')
    expect(await t.run({ file_path: path }, () => {})).toBe('')
  })

  it('is not mistaken for a canvas, its module, its data or a file elsewhere', async () => {
    const t = await open()
    const fine = [pathOf('a'), workspacePath('a/b.c.ui4a.tsx'), workspacePath('b/Face.tsx'), workspacePath('notes.md')]
    for (const path of [...fine, 'examples/a.b.ui4a.tsx']) expect(await t.write(path)).toBe('')
  })
})

describe('after the model has changed directory', () => {
  async function moved(to = 'app') {
    const t = await open()
    const directory = resolve(t.workspace, to)
    mkdirSync(directory, { recursive: true })
    t.change({ directory })
    return { ...t, directory }
  }

  it('the taught path writes to the workspace’s canvases, and nothing is left in that directory', async () => {
    const t = await moved()
    expect(await t.write(pathOf('timer'))).toBe('')
    await expect.poll(t.opened, PATIENT).toEqual(['timer'])
    await t.run({ command: `echo y > ${pathOf('timer')}` }, () => t.put(pathOf('timer'), 'y'))
    expect([readFileSync(join(t.workspace, pathOf('timer')), 'utf8'), readdirSync(t.directory)]).toEqual(['y', []])
    await t.write(`../${pathOf('above')}`)
    await expect.poll(() => t.opened().at(-1), PATIENT).toBe('above')
  })

  it('a short path from inside the canvas folder opens the panel', async () => {
    const t = await moved(workspacePath(''))
    await t.write('timer.ui4a.tsx')
    await expect.poll(t.opened, PATIENT).toEqual(['timer'])
  })

  it.each(['outside', 'own canvases', 'linked out'])('%s: the write stays where it is, and the result says so', async how => {
    const t = await moved(how === 'outside' ? '../outside' : 'app')
    if (how === 'own canvases') t.put(pathOf('other'))
    if (how === 'linked out') symlinkSync(dirname(t.workspace), join(t.directory, '.dsh'))
    expect(await t.write(pathOf('timer'))).toContain(`canvas folder. Move it to ${join(t.workspace, pathOf('timer'))}`)
    expect([existsSync(join(t.directory, pathOf('timer'))), existsSync(join(t.workspace, '.dsh'))]).toEqual([true, false])
  })

  it('a read-only chat gets no link', async () => {
    const t = await moved()
    t.change({ mode: 'read-only' })
    await t.run({ file_path: pathOf('timer') }, () => expect(readdirSync(t.directory)).toEqual([]))
  })
})

it('a subagent’s write streams into the panel of the chat above, however deep', async () => {
  const t = await open()
  t.chats.set('child', { ...t.chats.get(t.chat)!, delegatedBy: t.chat })
  t.chats.set('grandchild', { ...t.chats.get(t.chat)!, delegatedBy: 'child' })
  const panel = t.watch(WatchCanvas, { chat: t.chat, id: 'a' })
  t.toolCalls.stream('grandchild', 'call', `{"file_path":"${pathOf('a')}","content":"x`)
  await expect.poll(() => panel.pieces.at(-1)?.drafts, PATIENT).toEqual([{ file: 'a.ui4a.tsx', from: 0, text: 'x' }])
  await t.run({ file_path: pathOf('a'), content: 'x' }, () => t.put(pathOf('a')), 'grandchild')
  await expect.poll(() => panel.pieces.at(-1)?.drafts, PATIENT).toEqual([])
  expect(t.opened()).toEqual(['a'])
})

describe('apply_patch', () => {
  const text = patch('*** Add File: a b.txt', '+*** Add File: no', '*** Update File: c', '*** Move to: d', '*** Delete File: e')

  it.each([[text], [{ patch: text }], [{ input: `\n${text.replaceAll('\n', '\r\n')}` }]])('names its files: %#', args => {
    expect(patchedFiles(args)).toEqual(['a b.txt', 'd'])
  })

  it('opens the canvas that it writes, and not one that its lines mention', async () => {
    const t = await open()
    t.put(pathOf('other'))
    await t.run({ patch: patch(`*** Add File: ${pathOf('c++')}`, `+// See ${pathOf('other')}`) }, () => {
      t.put(pathOf('c++'))
      t.put(pathOf('other'), 'changed meanwhile')
    })
    await expect.poll(t.opened, PATIENT).toEqual(['c++'])
  })
})
