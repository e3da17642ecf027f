import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import * as Effect from 'effect/Effect'
import { describe, expect, it, onTestFinished } from 'vitest'
import { workspacePath } from '../../../src/contract/canvas.ts'
import { LIMITS } from '../../../src/contract/limits.ts'
import { listCanvases, readCanvas } from '../../../src/node/canvas/disk.ts'

function workspaceWith(files: Record<string, string | Buffer>, links: Record<string, string> = {}) {
  const workspace = mkdtempSync(join(tmpdir(), 'canvas-disk-'))
  onTestFinished(() => rmSync(workspace, { recursive: true }))
  const place = (file: string) => {
    const path = join(workspace, workspacePath(file))
    mkdirSync(dirname(path), { recursive: true })
    return path
  }
  for (const [file, text] of Object.entries(files)) writeFileSync(place(file), text)
  for (const [file, target] of Object.entries(links)) symlinkSync(target, place(file))
  return workspace
}

const filesOf = async (workspace: string) => (await Effect.runPromise(readCanvas(workspace, 'a'))).files
const failureOf = (workspace: string, id = 'a') => Effect.runPromise(Effect.flip(readCanvas(workspace, id)))

describe('reading a canvas', () => {
  it('takes the entry and modules at any depth, without a byte order mark', async () => {
    const workspace = workspaceWith({
      'a.ui4a.tsx': '\uFEFF词',
      'a/x/y/z.css': 'z',
      'a/notes.md': '',
      'ab/c.ts': '',
      'b.ui4a.tsx': '',
    })
    expect(await filesOf(workspace)).toEqual({ 'a.ui4a.tsx': '词', 'a/x/y/z.css': 'z' })
    expect((await Effect.runPromise(listCanvases(workspace))).map(({ id }) => id).sort()).toEqual(['a', 'b'])
  })

  it('follows a link only while it stays in the folder', async () => {
    const workspace = workspaceWith(
      { 'a.ui4a.tsx': '', 'a/x/own.ts': 'own', 'b/other.ts': '', '../secret.ts': '' },
      { 'a/same.ts': 'x/own.ts', 'a/out.ts': '../../secret.ts', 'a/b': '../b', 'a/x/loop': '..', 'a/no.ts': 'no.ts' },
    )
    expect(await filesOf(workspace)).toEqual({ 'a.ui4a.tsx': '', 'a/same.ts': 'own', 'a/x/own.ts': 'own' })
  })

  it('refuses an entry, a folder or a canvas folder that is a link to elsewhere', async () => {
    expect(await filesOf(workspaceWith({ 'a.ui4a.tsx': '', '../x/s.ts': '' }, { a: '../x' }))).toEqual({ 'a.ui4a.tsx': '' })
    const linkedEntry = workspaceWith({ '../s.tsx': '' }, { 'a.ui4a.tsx': '../s.tsx' })
    const linkedFolder = workspaceWith({}, { '../../ui4a': join(workspaceWith({ 'a.ui4a.tsx': '' }), '.dsh/ui4a') })
    for (const workspace of [linkedEntry, linkedFolder]) expect((await failureOf(workspace)).code).toBe('CANVAS_OUTSIDE')
  })

  it('refuses a file that is not UTF-8, and passes over what macOS leaves beside one', async () => {
    const latin = Buffer.from('// café', 'latin1')
    expect((await failureOf(workspaceWith({ 'a.ui4a.tsx': '', 'a/b.ts': latin }))).message).toMatch(/^a\/b\.ts is not UTF-8/)
    expect(await filesOf(workspaceWith({ 'a.ui4a.tsx': '', 'a/._b.ts': latin }))).toEqual({ 'a.ui4a.tsx': '' })
  })

  it('names what is wrong', async () => {
    const many = Object.fromEntries(Array.from({ length: LIMITS.canvasFiles + 1 }, (_, n) => [`a/${n}.ts`, '']))
    expect((await failureOf(workspaceWith(many))).message).toContain('500 files')
    const big = workspaceWith({ 'a.ui4a.tsx': 'x', 'a/big.json': 'x'.repeat(LIMITS.sourceBytes) })
    expect((await failureOf(big)).message).toMatch(/1 MB.*a\/big\.json/)
    expect((await failureOf(big, 'b')).code).toBe('CANVAS_NOT_FOUND')
    expect((await failureOf(big, '../a')).code).toBe('BAD_CANVAS_ID')
  })
})
