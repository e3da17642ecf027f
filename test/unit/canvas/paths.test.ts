import { describe, expect, it } from 'vitest'
import { canvasFile, isCanvasId, parseCanvasPath } from '../../../src/contract/canvas.ts'

describe('canvas paths', () => {
  it('takes any text without slash, backslash, dot or whitespace as an id', () => {
    expect(['背单词', 'a-b_c', '__proto__', '🙂'].filter(isCanvasId)).toHaveLength(4)
    expect(['', 'a b', 'a.b', 'a/b', 'a\\b', 'a\n', 'a\u3000b', '..'].filter(isCanvasId)).toEqual([])
  })

  it.each([
    ['.dsh/ui4a/canvases/a.ui4a.tsx', '/w', 'a.ui4a.tsx'],
    ['./.dsh//ui4a/x/../canvases/a/b/c.ts', '/w/', 'a/b/c.ts'],
    ['/w/.dsh/ui4a/canvases/a.ui4a.tsx', '/w', 'a.ui4a.tsx'],
    ['../w/.dsh/ui4a/canvases/a.ui4a.tsx', '/w', 'a.ui4a.tsx'],
    ['.dsh\\ui4a\\canvases\\a\\x.css', '/w', 'a/x.css'],
    ['c:/w/.dsh/ui4a/canvases/a.ui4a.tsx', 'C:\\w', 'a.ui4a.tsx'],
    ['/.dsh/ui4a/canvases/a.ui4a.tsx', '/', 'a.ui4a.tsx'],
    ['/w2/.dsh/ui4a/canvases/a.ui4a.tsx', '/w', undefined],
    ['sub/.dsh/ui4a/canvases/a.ui4a.tsx', '/w', undefined],
    ['.dsh/ui4a/canvases/a/../../b.ui4a.tsx', '/w', undefined],
    ['.dsh/ui4a/canvases/a.b.ui4a.tsx', '/w', undefined],
    ['.dsh/ui4a/canvases/.ui4a.tsx', '/w', undefined],
    ['.dsh/ui4a/canvases/a/notes.md', '/w', undefined],
  ])('%s in %s', (path, workspace, file) => {
    expect(parseCanvasPath(path, workspace)?.file).toBe(file)
  })

  it('finds the workspace when it is not given', () => {
    const rootOf = (path: string) => parseCanvasPath(`${path}.dsh/ui4a/canvases/a.ui4a.tsx`)?.workspace
    expect(['/w/x/', '/', '', 'sub/', 'C:\\w\\'].map(rootOf)).toEqual(['/w/x', '/', '.', 'sub', 'c:/w'])
  })

  it('refuses a file key that steps out of its folder', () => {
    expect(['a/../b.ts', 'a/./b.ts', 'a//b.ts', 'a/..\\..\\b.ts', '/a/b.ts'].map(canvasFile)).toEqual(Array(5).fill(undefined))
  })
})
