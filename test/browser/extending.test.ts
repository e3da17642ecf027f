// Another plugin's module, and refusals that a card does not catch, from inside a real frame.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'

const ACME = {
  name: 'acme',
  calls: {
    reverse: { effect: 'read', run: ({ data }) => ({ data: data.toReversed() }) },
    count: {
      effect: 'read',
      async *run(to) {
        for (let n = 1; n <= to; n++) yield { n, data: Uint8Array.of(n) }
      },
    },
  },
  modules: {
    '@acme/ui': `import { Star } from "lucide-react"
export default ({ children }: { children: string }) => <b className="p-7"><Star />{children}</b>`,
  },
}

test('a card starts when its plugin comes, and gets its components, bytes and pieces', async ({ cards }) => {
  const frame = await cards.show(`import acme, { count } from "$dsh/acme"
import Logo from "@acme/ui"
import { Moon } from "lucide-react"
export default function Card() {
  const [out, setOut] = useState("")
  async function run() {
    const { data } = await acme.reverse({ data: Uint8Array.of(1, 2, 255) })
    const pieces = await Array.fromAsync(count(2))
    setOut([data.constructor.name, data, ...pieces.map(piece => piece.n + piece.data[0])].join(" "))
  }
  useEffect(() => { run() }, [])
  return <p><Moon /><Logo>{out}</Logo></p>
}`)
  expect((await cards.view()).fault?.message).toContain('acme')
  cards.host.plugins.provided.get('liveUi').register(ACME)
  const logo = frame.getByText('Uint8Array 255,2,1 2 4')
  await expect.poll(() => logo.evaluate(node => getComputedStyle(node).padding), PATIENTLY).toBe('28px')
  expect([await frame.locator('svg.lucide-star, svg.lucide-moon').count(), (await cards.view()).fault]).toEqual([2, undefined])
})

const UNCAUGHT = {
  effect: 'export default () => { useEffect(() => { save() }, []); return <p>on</p> }',
  wrapped: 'export default () => { useEffect(() => { save().catch(() => { throw Error("No luck") }) }, []); return <p>on</p> }',
  render: 'const saving = save(); export default () => <p>{use(saving)}</p>',
  'top level': 'await save(); export default () => <p>on</p>',
  blank: 'export default () => { const [on, set] = useState(); useEffect(() => { save().then(set, () => {}) }, []); return on }',
}

test("a read-only chat's refusal is no fault, wherever the card lets it through", async ({ cards }) => {
  const { chats, chat, workspace } = cards.host
  chats.set(chat, { workspaceRoot: workspace, mode: 'read-only' })
  for (const [id, body] of Object.entries(UNCAUGHT))
    await cards.set(`import { writeFile } from "$dsh/fs"\nconst save = () => writeFile("a.txt", "a")\n${body}`, 'complete', id)
  for (const id of Object.keys(UNCAUGHT)) {
    const refusal = () => cards.page.evaluate(name => liveUi.card(name).authority.refusal.get(), id)
    await expect.poll(refusal, { ...PATIENTLY, message: id }).toBeDefined()
    expect((await cards.view(id)).fault, id).toBeUndefined()
  }
})
