import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import type { CardPage } from '../support/cardPage.ts'
import { startCdn } from '../support/cdn.ts'

async function show(cards: CardPage, source: string, id?: string) {
  const frame = await cards.show(source, 'complete', id)
  expect((await cards.view(id)).fault).toBeUndefined()
  return frame
}

const heightOf = async locator => (await locator.boundingBox())?.height

test('icons draw under new, old, dropped and invented names, and keep their nodes while the card streams', async ({ cards }) => {
  const head = `import { CircleAlert, AlertCircle, Github, TeaRobot } from "lucide-react"
import * as Icons from "lucide-react"
const Found = Icons["Ro" + "cket"]
export default function Card() {
  return <div><CircleAlert /><AlertCircle /><Github /><TeaRobot /><Found /><p>first</p>`
  const frame = await cards.show(head, 'streaming')
  await frame.getByText('first').waitFor()
  await frame.locator('svg').evaluateAll(nodes => nodes.forEach(node => node.setAttribute('data-seen', '')))
  await cards.stream(`${head}<p>last</p></div>\n}`, { from: head.length })
  await frame.getByText('last').waitFor()
  const names = await frame.locator('svg[data-seen]:has(*)').evaluateAll(nodes => nodes.map(node => node.classList[1]))
  expect(names).toEqual(
    ['circle-exclamation-point', 'circle-exclamation-point', 'github', 'placeholder', 'rocket'].map(name => `lucide-${name}`),
  )
})

test('a chart gets a height only where its parent gives it none', async ({ cards }) => {
  const frame = await show(
    cards,
    `import { Bar, BarChart, ResponsiveContainer } from "recharts"
const chart = <BarChart data={[{ v: 1 }]}><Bar dataKey="v" /></BarChart>
const contained = <ResponsiveContainer width="100%" height="100%">{chart}</ResponsiveContainer>
export default () => <>
  <div id="unsized">{contained}</div>
  <div id="bare">{chart}</div>
  <div id="sized" className="h-10">{contained}</div>
  <div className="flex h-32 flex-col"><p className="h-8" /><div id="flexible" className="flex-1">{contained}</div></div>
</>`,
  )
  for (const [id, height] of Object.entries({ unsized: 280, bare: 280, sized: 40, flexible: 96 })) {
    await expect.poll(() => heightOf(frame.locator(`#${id} .recharts-wrapper > svg`)), { ...PATIENTLY, message: id }).toBe(height)
    expect(await heightOf(frame.locator(`#${id}`)), id).toBe(height)
  }
})

test('charts written for recharts 2 behave as they did there', async ({ cards }) => {
  const frame = await show(
    cards,
    `import { Bar, BarChart, CartesianGrid, Cell, Legend, Pie, PieChart, Tooltip, XAxis, YAxis } from "recharts@2"
const data = [{ name: "a", z: 1, b: 2 }, { name: "b", z: 3, b: 4 }]
export default function Card() {
  const [picked, pick] = useState("")
  return <>
    <div id="bars"><BarChart width={400} height={200} data={data} onClick={state => pick(state.activePayload[0].payload.name + state.activePayload[1].value)}>
      <CartesianGrid /><XAxis dataKey="name" /><YAxis yAxisId="left" /><Tooltip /><Legend />
      <Bar yAxisId="left" dataKey="z" isAnimationActive={false} /><Bar yAxisId="left" dataKey="b" isAnimationActive={false} />
    </BarChart></div>
    <div id="pie"><PieChart width={200} height={200}>
      <Pie data={data} dataKey="z" activeIndex={1} activeShape={({ cx, cy, payload }) => <text x={cx} y={cy}>active-{payload.name}</text>}>
        <Cell fill="red" /><Cell fill="blue" />
      </Pie>
      <Legend payload={[{ value: "own", type: "square", color: "red" }]} />
    </PieChart></div>
    <output>{picked}</output>
  </>
}`,
  )
  await frame.getByText('active-b').waitFor()
  await frame.locator('#pie path.recharts-sector[fill=red]').waitFor()
  expect(await frame.locator('.recharts-legend-item-text').allTextContents()).toEqual(['z', 'b', 'own'])
  expect(await frame.locator('.recharts-cartesian-grid-horizontal line').count()).toBeGreaterThan(3)
  await frame.locator('.recharts-bar-rectangle path').last().hover()
  await frame.locator('.recharts-tooltip-item').first().waitFor()
  await frame.locator('.recharts-bar-rectangle path').last().click()
  await frame.locator('output', { hasText: 'b4' }).waitFor()
})

const ROUTES = '<Routes><Route path="/" element={<Home />} /><Route path="/item/:id" element={<Item />} /></Routes>'
const dataRouter = (
  create: string,
) => `const router = Router.${create}([{ path: "/", element: <Home /> }, { path: "/item/:id", Component: Item }])
export default () => <Router.RouterProvider router={router} />`

test('every router navigates in the frame, and so does a card with none', async ({ cards }) => {
  const roots = [
    `export default () => <Router.BrowserRouter basename="/app">${ROUTES}</Router.BrowserRouter>`,
    `export default () => <Router.HashRouter>${ROUTES}</Router.HashRouter>`,
    `export default () => <Router.MemoryRouter>${ROUTES}</Router.MemoryRouter>`,
    dataRouter('createBrowserRouter'),
    dataRouter('createHashRouter'),
    `export default () => <div data-at={Router.useLocation().pathname}>${ROUTES}</div>`,
  ]
  for (const [index, root] of roots.entries()) {
    const source = `import * as Router from "react-router-dom"
import { Link, Route, Routes, useNavigate, useParams, useSearchParams } from "react-router"
const Home = () => <Link to="/item/4?n=2">open</Link>
function Item() {
  const navigate = useNavigate()
  return <button onClick={() => navigate(-1)}>item-{useParams().id}{useSearchParams()[0].get("n")}</button>
}
${root}`
    const frame = await show(cards, source, `router-${index}`)
    await frame.getByText('open').click()
    await frame.getByText('item-42').click()
    await frame.getByText('open').waitFor()
  }
  expect(cards.page.context().pages()).toHaveLength(1)
})

test('motion animates, lays out and lets a child leave', async ({ cards }) => {
  const frame = await show(
    cards,
    `import { motion } from "motion/react"
import { AnimatePresence } from "framer-motion"
export default function Card() {
  const [on, setOn] = useState(true)
  return <AnimatePresence>{on ? <motion.button key="a" layout initial={{ x: 0 }} animate={{ x: 50 }} exit={{ opacity: 0 }} onClick={() => setOn(false)}>go</motion.button> : <p key="b">after</p>}</AnimatePresence>
}`,
  )
  await expect.poll(() => frame.getByText('go').evaluate(node => node.style.transform), PATIENTLY).toBe('translateX(50px)')
  await frame.getByText('go').click()
  await frame.getByText('go').waitFor({ state: 'detached' })
})

test('data libraries work under the policy of the frame', async ({ cards }) => {
  const frame = await show(
    cards,
    `import * as d3 from "d3"
import Papa from "papaparse"
import _ from "lodash"
import dayjs from "dayjs"
import relativeTime from "dayjs/plugin/relativeTime"
import confetti from "canvas-confetti"
import { format } from "date-fns"
import { zhCN } from "date-fns/locale"
import { parse } from "partial-json"
import { cva } from "class-variance-authority"
import { twMerge } from "tailwind-merge"
import { renderToStaticMarkup } from "react-dom/server"
import { v4 } from "uuid"
import { create } from "zustand"
dayjs.extend(relativeTime)
const useStore = create(() => ({ said: [] }))
const say = text => useStore.setState(({ said }) => ({ said: [...said, text] }))
export default function Card() {
  const svg = useRef(null)
  useEffect(() => {
    d3.select(svg.current).selectAll("rect").data(d3.csvParse("w\\n42")).join("rect").transition().attr("width", row => row.w)
    Papa.parse(new File(["a,b"], "f.csv"), { worker: true, complete: ({ data }) => confetti({ ticks: 2 }).then(() => say(data[0][1])) })
  }, [])
  const values = [_.template("<%= n %>")({ n: 1 }), format(0, "EEEEE", { locale: zhCN }).length, dayjs(0).from(dayjs(7.2e6)), parse('["cu')[0],
    twMerge(cva("p-1")({ class: "p-2" })), renderToStaticMarkup(<b />), v4().length, ...useStore().said]
  return <><svg ref={svg} /><p>{values.join("|")}</p></>
}`,
  )
  await frame.locator('rect[width="42"]').waitFor({ state: 'attached' })
  await frame.getByText('1|1|2 hours ago|cu|p-2|<b></b>|36|b').waitFor()
})

test("Markdown and formulas render, in KaTeX's own fonts", async ({ cards }) => {
  const frame = await show(
    cards,
    `import Markdown from "react-markdown"
import gfm from "remark-gfm"
import math from "remark-math"
import rehypeKatex from "rehype-katex"
import katex from "katex"
import { InlineMath } from "react-katex"
import "katex/dist/katex.min.css"
export default () => <>
  <Markdown remarkPlugins={[gfm, math]} rehypePlugins={[rehypeKatex]}>{"|a|\\n|-|\\n|$x^2$|"}</Markdown>
  <InlineMath math="y" /><p dangerouslySetInnerHTML={{ __html: katex.renderToString("z") }} />
</>`,
  )
  await frame.locator('td .katex').waitFor()
  expect(await frame.locator('.katex').count()).toBe(3)
  const loaded = () =>
    frame.locator('body').evaluate(() => [...document.fonts].filter(font => font.status === 'loaded').map(font => font.family))
  await expect.poll(loaded, PATIENTLY).toContain('KaTeX_Math')
})

test.for(['<Toaster />', ''])('a validated form shows one toast, with %j', async (toaster, { cards }) => {
  const frame = await show(
    cards,
    `import { useForm } from "react-hook-form"
import { zodResolver } from "@hookform/resolvers/zod"
import { z } from "zod"
import { toast, Toaster } from "sonner"
export default function Card() {
  const { register, handleSubmit, formState } = useForm({ resolver: zodResolver(z.object({ name: z.string().min(2, "too short") })) })
  return <form onSubmit={handleSubmit(({ name }) => toast("hello " + name))}><input {...register("name")} /><button>send</button>{formState.errors.name?.message}${toaster}</form>
}`,
  )
  await frame.getByText('send').click()
  await frame.getByText('too short').waitFor()
  await frame.locator('input').fill('Ada')
  await frame.getByText('send').click()
  await frame.getByText('hello Ada').hover()
  expect(await frame.getByText('hello Ada').count()).toBe(1)
})

test('Headless UI and Radix open their layers', async ({ cards }) => {
  const frame = await show(
    cards,
    `import { Menu } from "@headlessui/react"
import * as Dialog from "@radix-ui/react-dialog"
export default function Card() {
  const [open, setOpen] = useState(false)
  return <>
    <Menu><Menu.Button>menu</Menu.Button><Menu.Items><Menu.Item><button onClick={() => setOpen(true)}>item</button></Menu.Item></Menu.Items></Menu>
    <Dialog.Root open={open}><Dialog.Portal><Dialog.Content><Dialog.Title>inside</Dialog.Title></Dialog.Content></Dialog.Portal></Dialog.Root>
  </>
}`,
  )
  await frame.getByText('menu').click()
  await frame.getByRole('menuitem').click()
  await frame.getByRole('dialog', { name: 'inside' }).waitFor()
})

test('the kit answers to relative paths, unless the card has that file', async ({ cards }) => {
  const entry = `import { Button } from "../components/ui/button"
import { Badge } from "./ui/badge"
export default () => <Button><Badge /></Button>`
  const files = { 'a.tsx': entry, 'ui/badge.tsx': 'export const Badge = () => "own badge"' }
  const frame = await cards.show({ entry: 'a.tsx', files, phase: 'complete' })
  await frame.getByRole('button', { name: 'own badge' }).waitFor()
})

test('a CDN package brings its stylesheet, and half an import line fetches nothing', async ({ cards, onTestFinished }) => {
  const cdn = await startCdn({
    '/badge-kit':
      'import "./badge-kit/a.css"; import { jsx } from "react/jsx-runtime"; export const Badge = props => jsx("b", props)',
    '/badge-kit/a.css': 'b { color: rgb(1, 2, 3) }',
  })
  onTestFinished(cdn.stop)
  cards.host.settings.change({ cdn: cdn.url })
  const frame = await cards.stream('import { Badge } from "badge-kit"\nexport default () => <Badge>new</Badge>', {
    chunk: 1,
    every: 20,
  })
  expect(await frame.getByText('new').evaluate(node => getComputedStyle(node).color)).toBe('rgb(1, 2, 3)')
  expect(cdn.hits.map(hit => hit.replace(/\?.*/, ''))).toEqual(['/badge-kit', '/badge-kit/a.css'])
})
