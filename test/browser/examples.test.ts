import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import type { FrameLocator, Locator } from 'playwright-core'
import { expect } from 'vitest'
import { exampleFor, EXAMPLES, EXAMPLES_FOLDER, isCanvas, OPTIONS } from '../../scripts/replay/examples.ts'
import { namesFor } from '../../scripts/replay/names.ts'
import { PATIENTLY, test } from '../support/browser.ts'

const source = (name: string) => readFileSync(join(EXAMPLES_FOLDER, name), 'utf8')
const see = (frame: FrameLocator, text: string | RegExp) => frame.getByText(text).first().waitFor()
const button = (frame: FrameLocator, name: string | RegExp) => frame.getByRole('button', { name, exact: true })
const row = (frame: FrameLocator, name: string | RegExp) => frame.getByRole('row', { name })
const texts = (locator: Locator) => expect.poll(() => locator.allTextContents(), PATIENTLY)

test('each inline example has a control on screen within its first 2,200 characters', async ({ cards }) => {
  for (const { file } of EXAMPLES.filter(example => !isCanvas(example))) {
    const text = source(file)
    const frame = await cards.show(text.slice(0, Math.min(2200, text.length - 2)), 'streaming', file)
    await frame.locator('button, input').first().click()
    await cards.show(text, 'complete', file)
    expect((await cards.view(file)).fault, file).toBeUndefined()
    await cards.remove(file)
  }
})

test('the options lead to every other example', async ({ cards }) => {
  const options = (await cards.show(source(OPTIONS.file))).getByRole('button')
  await options.first().waitFor()
  const asks = await options.evaluateAll(all => all.map(option => option.firstChild!.firstChild!.textContent!))
  const files = readdirSync(EXAMPLES_FOLDER).filter(name => name.endsWith('.tsx') && name !== OPTIONS.file)
  expect(asks.map(ask => exampleFor(ask).file).sort()).toEqual(files.sort())
  await options.first().click()
  await expect.poll(() => cards.page.evaluate(() => liveUi.messages), PATIENTLY).toEqual([asks[0]])
})

test('the loan calculator agrees with the annuity formula', async ({ cards }) => {
  const frame = await cards.show(source('loan-calculator.tsx'))
  const fill = (label: string, value: string) => frame.getByLabel(`${label}, number`).fill(value)
  await texts(frame.locator('dd')).toEqual(['1,896.20', '382,637', '682,637', '30 yr'])
  // The term is -ln(1 - 300000 r / 2146.20) / ln(1 + r) = 261.997 months, for r = 6.5% / 12.
  await fill('Extra a month', '250')
  await texts(frame.locator('dd').last()).toEqual(['21 yr 10 mo'])
  await fill('Extra a month', '0')
  await fill('Rate', '0')
  await fill('Amount', '1,000')
  await fill('Years', '1.5')
  await texts(frame.locator('dd')).toEqual(['55.56', '0', '1,000', '1 yr 6 mo'])
  // Past the slider's end, and then past the limit.
  await fill('Amount', '3,600,000')
  await texts(frame.locator('dd').first()).toEqual(['200,000.00'])
  await fill('Rate', '101')
  await see(frame, 'At most 100%')
})

test('the cron explainer follows crontab(5)', async ({ cards }) => {
  const frame = await cards.show(source('cron-explainer.tsx'))
  const type = (text: string) => frame.getByLabel('Cron expression').fill(text)
  const runs = () => frame.getByRole('table').nth(1).getByRole('cell')
  const allMatch = (pattern: RegExp) => texts(runs()).toEqual(Array(4).fill(expect.stringMatching(pattern)))

  await type('5 4 29 FEB *')
  await allMatch(/Feb 29 \d+ 04:05$/)
  await type('0 0 * * 7')
  await allMatch(/^Sun /)
  // A day field that starts with a star must match as well as the weekday.
  await type('0 12 */31 * fri')
  await allMatch(/^Fri \w+ 01 /)
  await type('0 0 31 2 mon')
  await allMatch(/^Mon Feb /)
  await see(frame, 'either one matches')
  await type('0 0 30 2 *')
  await see(frame, 'Never')
  await type('@weekly')
  await allMatch(/^Sun .* 00:00$/)
  await type('*/0 * * * *')
  await see(frame, 'Minute: “*/0” is not a value')
  await type('0 24 * * *')
  await see(frame, 'Hour: “24” is not from 0 to 23.')
})

test('each algorithm sorts, in as many moves as theory says', async ({ cards }) => {
  const frame = await cards.show(source('sorting-walkthrough.tsx'))
  // The starting order has 24 inversions, and ten values make 45 pairs.
  const counts = { Insertion: /Swaps: 24$/, Bubble: /Swaps: 24$/, Selection: /^Comparisons: 45 /, Quick: /^Comparisons: / }
  for (const [algorithm, count] of Object.entries(counts)) {
    await frame.getByRole('radio', { name: algorithm }).check()
    await see(frame, 'Press Next or Play.')
    await frame.getByLabel('Step').press('End')
    await see(frame, 'Sorted: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10.')
    await see(frame, count)
  }
})

test('the computer blocks a line of three, and wins against careless play', async ({ cards }) => {
  const frame = await cards.show(source('connect-four.tsx'))
  const status = frame.locator('[aria-live] dd').first()
  const discs = async () =>
    (await frame.getByRole('button', { name: /^Column/ }).evaluateAll(all => all.map(one => one.ariaLabel))).join()
  async function play(column: Locator) {
    const before = (await discs()).split('computer').length
    await column.click()
    await expect.poll(async () => (await discs()).split('computer').length, PATIENTLY).toBe(before + 1)
  }
  while ((await status.textContent()) === 'Your move') await play(frame.locator('[aria-disabled=false]').first())
  expect(await status.textContent()).toBe('The computer wins.')
  expect(await discs()).not.toContain('you, you, you, you')
  await button(frame, 'New game').click()
  await button(frame, 'Column 1: empty').waitFor()
})

test('the file browser reads the workspace', async ({ cards }) => {
  mkdirSync(join(cards.host.workspace, '笔记'))
  writeFileSync(join(cards.host.workspace, '笔记/a b.md'), '<b>潮汐</b>')
  writeFileSync(join(cards.host.workspace, 'data.bin'), Uint8Array.of(1, 0, 2))
  writeFileSync(join(cards.host.workspace, 'dot.gif'), Buffer.from('R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=', 'base64'))
  const frame = await cards.show(source('file-browser.tsx'))
  await row(frame, /笔记/).click()
  await row(frame, /a b\.md/).click()
  await see(frame, '<b>潮汐</b>')
  await button(frame, 'Workspace /').click()
  await row(frame, /data\.bin/).click()
  await see(frame, 'This file is not text.')
  await row(frame, /dot\.gif/).click()
  await expect.poll(() => frame.getByAltText('dot.gif').evaluate(image => image.naturalWidth), PATIENTLY).toBe(1)
  await button(frame, 'Ask about it').click()
  await expect.poll(() => cards.page.evaluate(() => liveUi.messages), PATIENTLY).toEqual(['What is dot.gif for?'])
})

test('the git history shows what git says, or why it cannot', async ({ openCards }) => {
  const cards = await openCards({ settings: { exec: 'allow' } })
  const cwd = cards.host.workspace
  cards.host.shell.answer = ({ command }) =>
    Effect.sync(() => {
      const { stdout, stderr, status } = spawnSync('sh', ['-c', command], {
        cwd,
        encoding: 'utf8',
        env: { ...process.env, LC_ALL: 'C' },
      })
      return { stdout, stderr, exitCode: status, signal: null, timedOut: false, truncated: { stdout: false, stderr: false } }
    })
  const frame = await cards.show(source('git-history.tsx'))
  await see(frame, 'not a git repository')

  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd })
  writeFileSync(join(cwd, '潮汐.md'), 'one\ntwo\n')
  git('init', '--quiet')
  git('add', '.')
  git('commit', '-m', 'Add tides')
  git('commit', '--allow-empty', '-m', 'Do nothing')
  await frame.getByRole('radio', { name: '100' }).check()
  await frame.getByLabel('Filter rows').fill('TIDES')
  await texts(frame.locator('tbody tr')).toEqual([expect.stringContaining('Add tides')])
  await row(frame, /Add tides/).click()
  await row(frame, '+2 −0 潮汐.md').waitFor()
})

test('the test run shows output before the command ends, and then its verdict', async ({ openCards }) => {
  const cards = await openCards({ settings: { exec: 'allow' } })
  const ended = Effect.unsafeMakeLatch()
  cards.host.shell.spawned.answer = ({ command }, onOutput) => {
    onOutput({ stream: 'stdout', text: `> ${command}`, afterGap: true })
    return Effect.as(ended.await, 1)
  }
  const frame = await cards.show(source('test-run.tsx'))
  await button(frame, 'Run tests').click()
  await see(frame, /output was skipped[^]*> npm test/)
  ended.unsafeOpen()
  await see(frame, 'Failed with exit code 1')
})

test('the name generator streams, avoids repeats, and keeps what was ticked', async ({ cards }) => {
  cards.host.llm.answer = ({ prompt }, onText) =>
    Effect.forEach(`\`\`\`json\n${namesFor(prompt)}\n\`\`\``.match(/[^]{1,9}/g)!, piece =>
      Effect.delay(
        Effect.sync(() => onText(piece)),
        5,
      ),
    )
  const frame = await cards.show(source('name-generator.tsx'))
  await button(frame, 'Suggest names').click()
  await see(frame, 'Tick the ones to keep.')
  await frame.getByRole('checkbox', { name: 'Low Tide' }).check()
  await button(frame, 'Suggest more').click()
  await see(frame, 'Driftwood')

  await cards.reload()
  const again = await cards.show(source('name-generator.tsx'))
  await again.getByRole('checkbox', { name: 'Low Tide', checked: true }).waitFor()
})

test('the CSV explorer groups and searches a file of the workspace, or one that is dropped', async ({ cards }) => {
  writeFileSync(join(cards.host.workspace, 'sales.csv'), 'region;amount\nNorth;1.200,50\nSouth;30,00\nNorth;4,00\n')
  const frame = await cards.show(source('csv-explorer.tsx'))
  await frame.getByLabel('Measure').selectOption('amount')
  await see(frame, '1,234.5')
  await frame.getByLabel('Search', { exact: true }).fill('north')
  await see(frame, '1,204.5')
  await frame
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from('place\nNorth Pole\n') })
  await see(frame, 'Values of place')
})
