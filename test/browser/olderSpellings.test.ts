// Cards written for earlier versions of the built-in libraries.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'

test('recharts gives the row under the pointer, and leaves the rows unfrozen', async ({ cards }) => {
  const frame = await cards.show(`import { Bar, BarChart, Brush, XAxis } from "recharts"
const WEEK = ["mon", "tue", "wed", "thu", "fri"].map((day, cups) => ({ day, cups: cups + 1, inner: { tea: cups * 10 } }))
const Series = props => <Bar isAnimationActive={false} {...props} />
export default function Card() {
  const [said, say] = useState("")
  function onClick({ activePayload }) {
    WEEK[0].cups++
    say([activePayload[0].payload.day, ...activePayload.map(entry => entry.value), WEEK.push(WEEK.pop())].join(" "))
  }
  return <><BarChart width={400} height={200} data={WEEK} onClick={onClick}>
    <XAxis dataKey="day" /><Series dataKey="cups" /><Series dataKey="inner.tea" /><Series dataKey="day" hide /><Brush startIndex={3} endIndex={4} />
  </BarChart><output>{said}</output></>
}`)
  const bar = frame.locator('.recharts-bar-rectangle path').first()
  await bar.hover()
  await expect.poll(() => bar.click().then(() => frame.locator('output').innerText()), PATIENTLY).toBe('thu 4 30 5')
})

test('react-markdown takes className, and tells components what version 8 did', async ({ cards }) => {
  const frame = await cards.show(`import Markdown from "react-markdown"
import gfm from "remark-gfm"
const components = {
  code: ({ inline, children }) => <i>{inline ? "word" : "block"}</i>,
  h2: ({ level }) => <i>level{level}</i>,
  li: ({ ordered, index, checked }) => <i>{[ordered, index, checked].join()}</i>,
}
export default () => <Markdown className="own" plugins={[gfm]} components={components}>{"## a\\n\\n\`b\`\\n\\n    c\\n\\n1. d\\n2. [x] e\\n\\n[f](javascript:g)"}</Markdown>`)
  expect(await frame.locator('.own i').allTextContents()).toEqual(['level2', 'word', 'block', 'true,0,', 'true,1,true'])
  expect(await frame.locator('a').getAttribute('href')).toBe('')
})

test("zod 3's errors and messages, zustand 4's selectors and React 18's defaultProps work", async ({ cards }) => {
  const frame = await cards.show(`import { z } from "zod"
import create from "zustand"
import shallow from "zustand/shallow"
const first = (schema, value) => schema.safeParse(value).error.errors[0].message
const name = z.string({ required_error: "needed", invalid_type_error: "text" }).min(2, { message: "short" })
const said = [first(name), first(name, 1), first(name, "a"), first(z.enum(["a"], { required_error: "pick" })),
  first(z.literal(true, { errorMap: () => ({ message: "agree" }) }), false), first(z.coerce.number({ invalid_type_error: "digits" }), "x"),
  first(z.string({ errorMap: (_, context) => ({ message: context.data + "!" }) }).email(), "mail"),
  z.object({ name }).safeParse({}).error.formErrors.fieldErrors.name]
try { name.parse(1) } catch (error) { said.push(error instanceof z.ZodError && error.errors.length) }
z.setErrorMap((issue, context) => ({ message: issue.code === "too_big" ? "big" : context.defaultError }))
said.push(first(z.number().max(1), 2), first(name), first(z.number(), "").slice(0, 7))
const useStore = create(() => ({ a: 1, b: 2 }))
const Unit = ({ unit }) => unit
Unit.defaultProps = { unit: "kg" }
export default function Card() {
  const [{ a }, [b]] = [useStore(state => ({ a: state.a })), useStore(state => [state.b], shallow)]
  return <output>{said.join(" ")} {a + b}<Unit /></output>
}`)
  expect((await cards.view()).fault).toBeUndefined()
  expect(await frame.locator('output').innerText()).toBe(
    'needed text short pick agree digits mail! needed 1 big needed Invalid 3kg',
  )
})
