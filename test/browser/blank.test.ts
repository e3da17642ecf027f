import { expect } from 'vitest'
import { test } from '../support/browser.ts'

const SHOWN = {
  text: 'export default () => "words"',
  box: 'export default () => <><style>{".box { height: 9px; background: red }"}</style><div className="box" /></>',
  portal: 'import { createPortal } from "react-dom"\nexport default () => createPortal(<p>beside</p>, document.body)',
  late: 'export default () => { const [on, setOn] = useState(false); useEffect(() => void setTimeout(setOn, 50, true), []); return on && <p>late</p> }',
  waiting: 'import { bash } from "$dsh/exec"\nexport default () => { useEffect(() => void bash("ls"), []); return null }',
}

test('a complete card that shows nothing is blank, unless it waits for a call', async ({ cards }) => {
  for (const [id, source] of Object.entries(SHOWN)) await cards.show(source, 'complete', id)
  await cards.show('export default () => null', 'unfinished', 'stopped')
  await cards.show('export default () => <p>before the edit</p>')
  await cards.show('export default () => <div><style>{"p { color: red }"}</style><p hidden>unseen</p></div>')
  await expect.poll(async () => (await cards.view()).fault?.kind, { timeout: 40_000 }).toBe('blank')
  for (const id of [...Object.keys(SHOWN), 'stopped']) expect((await cards.view(id)).fault, id).toBeUndefined()
})
