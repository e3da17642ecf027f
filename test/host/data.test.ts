import { statSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect } from 'vitest'
import { test } from '../support/host.ts'
import { reply } from '../support/script.ts'

const card = (column: string) => `import { useQuery } from '$dsh/data'
import { readdir, readFile } from '$dsh/fs'
export default function Sales() {
  const [region, setRegion] = useState('North')
  const [note, setNote] = useState('')
  const { rows, error } = useQuery("SELECT sum(${column}) AS total FROM 'sales/q1.csv' WHERE region = ?", { params: [region] })
  useEffect(() => {
    Promise.all([readFile('sales/note.txt'), readdir('sales')]).then(([text, all]) => setNote(text + all.length), () => {})
  }, [])
  return <button onClick={() => setRegion('South')}>{error ? error.message : note + ' ' + region + '=' + rows[0]?.total}</button>
}`

test('a query is repaired before it runs, follows its file, and is exported with it', async ({ stage }) => {
  // Larger than one piece.
  const sales = (last: number) => `region,amount,note\n${`North,1,${'x'.repeat(90)}\n`.repeat(40_000)}South,${last},\n`
  stage.write('sales/q1.csv', sales(7))
  stage.write('sales/note.txt', '</script>第')
  await stage.play(reply(card('amuont')), reply(card('amount')))
  expect(JSON.stringify(stage.turns.at(-1))).toMatch(/amuont.{1,4} not found.*amount.{1,4} BIGINT/)
  await stage.click('第2 North=40000')
  await stage.see('South=7')
  stage.write('sales/q1.csv', sales(8))
  await stage.see('South=8')

  async function exported(button: string) {
    await stage.act('Export HTML')
    await stage.see('Without them, the exported page has no data.')
    await stage.page.getByRole('checkbox', { name: 'sales/q1.csv 3.8 MB' }).waitFor()
    const [file] = await Promise.all([stage.page.waitForEvent('download'), stage.button(button).click()])
    await file.saveAs(stage.file('exported.html'))
    const page = await stage.browser.newPage({ offline: true })
    page.setDefaultTimeout(60_000)
    await page.goto(pathToFileURL(stage.file('exported.html')).href)
    return { page, inside: page.frameLocator('iframe').frameLocator('iframe'), size: statSync(stage.file('exported.html')).size }
  }
  const whole = await exported('Export with my data')
  await whole.inside.getByText('</script>第2 North=40000').click()
  await whole.inside.getByText('South=8').waitFor()
  await whole.page.close()

  const bare = await exported('Export without data')
  await bare.inside.getByText('This card was exported without "sales/q1.csv"').waitFor()
  expect(whole.size - bare.size).toBeGreaterThan(statSync(stage.file('sales/q1.csv')).size)
  await bare.page.close()
})
