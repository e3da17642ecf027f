import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { test } from '../support/host.ts'
import { reply } from '../support/script.ts'

test('blocks show a query, answer in the chat, and an export holds only those that it uses', async ({ stage }) => {
  stage.write('cups.csv', 'drink,cups\nTea,1200\nCocoa,34\n')
  await stage.card(`import { useQuery } from "$dsh/data"
import { Chart, Choice, DataTable } from "$dsh/ui"
export default function Cups() {
  const cups = useQuery("FROM 'cups.csv'")
  return <><DataTable {...cups} /><Chart data={cups} /><Choice send={size => "size-" + size} options={["Small", "Large"]} /></>
}`)
  await stage.see('2 rows')
  await stage.see({ selector: '.recharts-bar-rectangle' })
  stage.model.script({ text: 'A large one, then.' })
  await stage.click('Large')
  await stage.page.getByText('size-Large').first().waitFor()
  await stage.finish()

  await stage.play(reply(`import { Stat } from "$dsh/ui"\nexport default () => <Stat label="Cups" value={6 * 7000} />`))
  await stage.see('42,000')
  const [file] = await Promise.all([stage.page.waitForEvent('download'), stage.act('Export HTML')])
  const html = readFileSync(await file.path(), 'utf8')
  expect(['ui-stat-value', 'ui-chart-plot', 'data-mermaid-version'].map(mark => html.includes(mark))).toEqual([
    true,
    false,
    false,
  ])
})
