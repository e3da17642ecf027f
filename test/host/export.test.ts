import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect } from 'vitest'
import { project } from '../support/cli.ts'
import { test } from '../support/host.ts'

const NOTE = `import { usePersistedState } from '$dsh/state'
export default function Note() {
  const [note, setNote] = usePersistedState('note', 'empty')
  return <button onClick={() => setNote('</script>secret-' + 6 * 7)}>{'note:' + note}</button>
}`

test("Export HTML gives the command's file, and the reader's data only when asked", async ({ stage }) => {
  const { run, path } = project({ 'note.tsx': NOTE })
  async function download(start: () => Promise<void>, name: string) {
    const [file] = await Promise.all([stage.page.waitForEvent('download'), start()])
    await file.saveAs(path(name))
    return readFileSync(path(name), 'utf8')
  }
  await stage.card(NOTE)
  await stage.click('note:empty')
  await stage.see('secret-42')

  const plain = await download(() => stage.act('Export HTML'), 'plain.html')
  expect(plain === (await run('export', 'note.tsx', '-o', '-')).stdout).toBe(true)
  expect(plain.includes('secret-42')).toBe(false)

  await download(() => stage.button('Export with my data').click(), 'mine.html')
  const page = await stage.page.context().newPage()
  await page.goto(pathToFileURL(path('mine.html')).href)
  await page.frameLocator('iframe').frameLocator('iframe').getByText('note:</script>secret-42').waitFor()
  await page.close()
})

test('a broken card is not exported, and the reader is told', async ({ stage }) => {
  await stage.card('export default () => <p>{({}).a.b}</p>')
  await stage.alert()
  await stage.act('Export HTML')
  await stage.see('The card does not run, so it cannot be exported.')
})
