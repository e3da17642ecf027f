import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'

const GOOD = 'export default () => <p>fine</p>\n'
const BROKEN = 'const total = 1\nexport default () => <p>合计 {totla}</p>\n'
const fence = (source: string) => `\`\`\`\`ui4a/tsx\n${source}\`\`\`\``

const folder = mkdtempSync(join(tmpdir(), 'live-ui-check-'))
afterAll(() => rmSync(folder, { recursive: true }))
for (const [path, content] of Object.entries({
  'good.tsx': GOOD,
  'broken.jsx': BROKEN,
  'windows.tsx': `\ufeff${BROKEN.replaceAll('\n', '\r\n')}`,
  'wide.tsx': Buffer.from(`\ufeff${GOOD}`, 'utf16le'),
  'bold.tsx': `export default () => <p>${'<b className="font-bold">a</b>'.repeat(5)}</p>`,
  'cdn.tsx': 'import Label from "tiny-label"\nexport default () => <Label />',
  'wide.ui4a.tsx': Buffer.from(`\ufeff${GOOD}`, 'utf16le'),
  'site/index.html': 'mine',
  'all/._reply.md': Buffer.from([0, 5, 22, 7, 255]),
  'notes.txt': 'Nothing here.',
  'all/reply.md': `# Reply\n\n${fence(GOOD)}\n\n1. Item\n\n${fence(BROKEN).replace(/^/gm, '   ')}\n\n${fence(BROKEN).replace(/^/gm, '> ')}\n`,
  'all/plain.md': '```tsx\nbroken(\n```\n',
  'all/node_modules/other.tsx': BROKEN,
  'all/.dsh/deck.ui4a.tsx': 'import Face from "./deck/parts/Face"\nexport default () => <Face />',
  'all/.dsh/deck/parts/Face.tsx': BROKEN,
  'mixed/README.md': Buffer.from([0xcb, 0xb5, 0xc3, 0xf7]),
  'mixed/broken.tsx': BROKEN,
  'empty/.keep': '',
})) {
  mkdirSync(dirname(join(folder, path)), { recursive: true })
  writeFileSync(join(folder, path), content)
}

const check = (args: string[], input = '') =>
  new Promise<{ status: number | null; stdout: string; stderr: string }>(done => {
    const child = execFile(process.execPath, [resolve('dist/cli.js'), 'check', ...args], { cwd: folder }, (_, stdout, stderr) =>
      done({ status: child.exitCode, stdout, stderr }),
    )
    // The command may end before it has read all of this.
    child.stdin!.on('error', () => {}).end(input)
  })
const json = async (args: string[], input?: string) => JSON.parse((await check(['--json', ...args], input)).stdout)
const places = result => result.findings.map(({ file, line, column }) => `${file.replaceAll('\\', '/')}:${line}:${column}`)

describe('dsh-live-ui check', () => {
  it('passes a good card, and says what it did not do', async () => {
    const { status, stdout } = await check(['good.tsx'])
    expect(status).toBe(0)
    expect(stdout).toMatch(/Skipped render.*\nChecked 1 card: 0 errors, 0 warnings\.\n$/)
  })

  it('prints the place, the excerpt and the fix, however the file was saved', async () => {
    const { status, stdout } = await check(['broken.jsx'])
    expect(status).toBe(1)
    expect(stdout).toContain(
      [
        'broken.jsx:2:29: error unbound-name: totla is not defined.',
        '  2 | export default () => <p>合计 {totla}</p>',
        '    |                               ^',
        '  fix: Did you mean total?',
      ].join('\n'),
    )
    expect((await check(['windows.tsx'])).stdout).toBe(stdout.replace('broken.jsx', 'windows.tsx'))
  })

  it("finds each card of a folder once, at its own file's lines", async () => {
    const result = await json(['all', 'all/.dsh/deck/parts/Face.tsx'])
    expect(places(result)).toEqual(['all/.dsh/deck/parts/Face.tsx:2:29', 'all/reply.md:11:32', 'all/reply.md:16:31'])
    expect(result).toMatchObject({ errors: 3, warnings: 0, cards: { length: 4 } })
    expect(result.skipped[0].what).toBe(join('all', 'plain.md'))
  })

  it('reads a card or a reply from standard input', async () => {
    expect(places(await json([], BROKEN))).toEqual(['<stdin>:2:29'])
    expect(places(await json(['-'], `Here:\n${fence(BROKEN)}`))).toEqual(['<stdin>:4:29'])
    expect(places(await json(['-'], `Here:\n${fence(BROKEN)}`.replaceAll('\n', '\r')))).toEqual(['<stdin>:4:29'])
  })

  it('folds repeated warnings, which --errors-only lets pass', async () => {
    expect(await check(['bold.tsx'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Not shown: 2 more heavy-weight'),
    })
    expect((await check(['bold.tsx', '--errors-only'])).status).toBe(0)
  })

  it('skips a CDN package by name, unless the CDN is off', async () => {
    expect(await check(['cdn.tsx'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Skipped the package "tiny-label" in cdn.tsx'),
    })
    expect((await json(['cdn.tsx', '--cdn', 'off'])).findings).toMatchObject([{ rule: 'unknown-module', severity: 'error' }])
  })

  it('refuses standard input past the limit', async () => {
    expect(await check([], ' '.repeat(8 * 1024 * 1024 + 1))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Cannot read standard input: it is over the limit of 8 MB.'),
    })
  })

  it('names a file of a folder that is not UTF-8, and checks the others', async () => {
    const { status, stdout } = await check(['mixed'])
    expect(status).toBe(1)
    expect(stdout).toContain('Skipped mixed/README.md: it is not UTF-8 text.')
    expect(stdout).toContain('totla is not defined')
  })

  it("writes no report over someone's own page", async () => {
    const refusal = { status: 2, stderr: expect.stringContaining('is not an earlier report') }
    expect(await check(['good.tsx', '--report', 'site'])).toMatchObject(refusal)
    expect(readFileSync(join(folder, 'site/index.html'), 'utf8')).toBe('mine')
  })

  it.each([
    ['missing.tsx', 'Cannot read missing.tsx: there is no such file or folder.'],
    ['wide.tsx', 'Cannot read wide.tsx: it is not UTF-8 text.'],
    ['wide.ui4a.tsx', 'wide.ui4a.tsx is not UTF-8 text.'],
    ['notes.txt', 'notes.txt is not a card'],
    ['empty', 'empty holds no .tsx, .jsx or Markdown file.'],
    ['-', 'Standard input is empty.'],
  ])('cannot run on %s', async (operand, message) => {
    expect(await check([operand])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) })
  })
})
