import { join } from 'node:path'
import { expect, test } from 'vitest'
import { idOf } from '../../src/checker/browser/observations.ts'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'
import { project } from '../support/cli.ts'

const card = (width: number, name = 'Card') =>
  `export default function ${name}() {\n  return <div><h2>${name}</h2><p style={{ width: ${width} }}>Wide</p></div>\n}`
const KEY = 'OVERFLOW cards/a.tsx section2:right'

test('a finding goes from no entry to debt to fixed, and cannot come back', async () => {
  const { run, read, write } = project({ 'cards/a.tsx': card(400) })
  const entries = () => JSON.parse(read('live-ui.ledger.json')).entries

  const unlisted = await run('ledger', 'gate', 'cards')
  expect(unlisted).toMatchObject({ code: 1, stdout: expect.stringContaining('dsh-live-ui ledger triage cards') })
  expect((await run('ledger', 'triage', 'cards')).code).toBe(0)
  expect((await run('ledger', 'triage', '--id', idOf(KEY), '--status', 'debt', '--note', 'Later')).code).toBe(0)
  expect(entries()).toMatchObject([
    { key: KEY, status: 'debt', baseline: 80, note: 'Later', browser: expect.stringMatching(/^Chromium \d+$/) },
  ])
  expect(await run('ledger', 'triage', '--status', 'fixed')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('verify-fix'),
  })

  write('live-ui.ledger.json', read('live-ui.ledger.json').replace(/Chromium \d+/, 'Chromium 1'))
  write('cards/a.tsx', card(401, 'Renamed'))
  const unmended = await run('ledger', 'verify-fix', '--id', idOf(KEY))
  expect(unmended.stdout).toMatch(/Mismatch: Chromium 1 on[^]*Nothing was marked fixed: \w+ measured no better/)
  expect([unmended.code, entries()[0].status]).toEqual([1, 'debt'])

  write('cards/a.tsx', card(300))
  expect((await run('ledger', 'verify-fix')).code).toBe(0)
  expect(entries()).toMatchObject([{ status: 'fixed', baseline: 0, browser: expect.not.stringMatching(/ 1$/) }])

  write('cards/a.tsx', card(330))
  expect(await run('ledger', 'gate')).toMatchObject({ code: 1, stdout: expect.stringContaining('(offset 10, baseline 0)') })
}, 600_000)

test('a ledger that cannot be read is named, and left as it is', async () => {
  const text = '{ "version": 1, "paths": ["a.tsx"], "entries": [{ "key": "k", "card": "a.tsx", "status": "done" }] }'
  const { run, read } = project({ 'a.tsx': card(400), 'live-ui.ledger.json': text })
  expect(await run('ledger', 'triage')).toMatchObject({ code: 2, stderr: expect.stringContaining('entries.0.status') })
  expect(read('live-ui.ledger.json')).toBe(text)
})

test('the examples pass the gate', async () => {
  const { code, stdout } = await project().run('ledger', 'gate', '--ledger', join(PACKAGE_ROOT, 'test/examples.ledger.json'))
  expect(code, stdout).toBe(0)
  expect(stdout).not.toContain('Not measured')
}, 600_000)

test('the examples pass the rules and the replay', async () => {
  const { code, stdout } = await project().run('check', join(PACKAGE_ROOT, 'examples'), '--chunk', '128')
  expect(code, stdout).toBe(0)
}, 600_000)
