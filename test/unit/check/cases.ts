// For each rule: a card in which it fires, at the place marked ‸, and the same card corrected.

export interface Case {
  readonly rule: string
  readonly broken: string
  readonly corrected: string
  /** Part of the message or of the fix. */
  readonly says: string
}

export const card = (jsx: string, body = '', head = '') =>
  `${head}\nexport default function Card() {\n  ${body}\n  return ${jsx}\n}\n`

const pair = (rule: string, says: string, build: (part: string) => string, broken: string, corrected: string): Case => ({
  rule,
  says,
  broken: build(broken),
  corrected: build(corrected),
})
const jsx = (part: string) => card(part)
const body = (part: string) => card('<p>text</p>', part)
const head = (part: string) => card('<p>text</p>', '', part)
const whole = (part: string) => part
const styled = (part: string) => card(`<p style={{ ${part} }}>text</p>`)
const classed = (part: string) => card(`<p className="${part}">text</p>`)
const css = (part: string) => card(`<style>{\`${part}\`}</style>`)

const loading = (part: string) =>
  card(
    `<button onClick={() => load(".")}>{out}</button>`,
    `const [out, setOut] = useState(""), run = useRef(0)\n  async function load(path) { ${part} }`,
    'import { readFile } from "$dsh/fs"',
  )
const command = (part: string) => card('<p>text</p>', `useEffect(() => { ${part} }, [])`, 'import { bash } from "$dsh/exec"')
const rows = (part: string) => card(part, 'const [rows] = useState([])')
const numeric = (part: string) =>
  card(`<input aria-label="n" type="number" value={n} onChange={e => ${part}} />`, 'const [n, setN] = useState("1")')
const icon = (part: string) => card(part, '', 'import { X } from "lucide-react"')
const chart = (part: string) => card(part, '', 'import { ResponsiveContainer, LineChart } from "recharts"')
const open = (part: string) =>
  card('<button onClick={() => setOpen(true)}>open</button>', `const [open, setOpen] = useState(false)\n  ${part}`)

// prettier-ignore
export const CASES: readonly Case[] = [
  pair('syntax', 'Wrap the elements in <>', jsx, '<p />‸<p />', '<><p /><p /></>'),
  pair('syntax', 'no HTML comments', jsx, '<p>‸<!-- note --></p>', '<p>{/* note */}</p>'),
  pair('syntax', '"if" starts a statement', jsx, '<p>{‸if (1) "a"}</p>', '<p>{1 ? "a" : null}</p>'),
  pair('syntax', 'ends the string too early', body, "const a = 'it‸'s here'", 'const a = "it\'s here"'),
  pair('syntax', 'Curly quotes', body, 'const a = ‸“text”', 'const a = "“text”"'),
  pair('syntax', 'full-width', body, 'const a = [1‸，2]', 'const a = [1, 2]'),
  pair('syntax', 'Make the function async', body, 'useEffect(() => { ‸await 1 })', 'useEffect(() => { (async () => await 1)() })'),
  pair('syntax', 'The source ends', whole, 'export default () => (\n  <p /‸>\n', card('<p />')),
  pair('syntax', 'Add the } that is missing', body, 'function go() ‸{\n    if (1) {\n      alert(1)\n    }', 'function go() {}'),
  pair('syntax', 'Unterminated group', body, 'const open = ‸/(a/', 'const open = /\\(a/'),
  pair('syntax', 'a comma starts another', jsx, '<p title={"a", ‸"b"} />', '<p title={["a", "b"].join()} />'),
  pair('bare-text', '{"Array<string>"}', jsx, '<p>an Array‸<string> here</p>', '<p>x<sup>2</sup></p>'),
  pair('bare-text', '{"*.{js}"}', part => card(part, 'const ext = "js"'), '<p>*.‸{js}</p>', '<p>*.{ext}</p>'),
  pair('used-too-early', 'declaration on line 4', body, 'useEffect(() => load(), [‸load])\n  const load = () => {}', 'useEffect(() => load())\n  const load = () => {}'),
  pair('hook-outside-component', 'read, which calls a hook,', head, 'const read = () => useRef(1)\nconst a = ‸read()', 'const read = () => useRef(1)\nconst Row = () => read().current'),
  pair('unknown-export', 'd3.pointer(event)', part => card('<p />', part, 'import * as d3 from "d3"'), 'd3.‸mouse(document.body)', 'd3.pointer(event)'),
  pair('unknown-export', 'useNavigate', part => card('<p />', 'useGo()', `import { ${part} as useGo } from "react-router"`), '‸useHistory', 'useNavigate'),
  pair('removed-api', 'mode="wait"', part => card(`<AnimatePresence ${part} />`, '', 'import { AnimatePresence } from "framer-motion"'), '‸exitBeforeEnter', 'mode="wait"'),
  pair('removed-api', 'new tab', part => card(`<Text ${part} />`, '', 'import Text from "react-markdown"'), '‸linkTarget="_blank"', 'className="prose"'),
  pair('removed-api', 'usePlotArea', part => card(part, '', 'import * as R from "recharts"'), '‸<R.Customized />', '<R.Dot />'),
  pair('removed-api', 'z.ipv4()', part => head(`import { z } from "zod"\nconst text = z.string()\n${part}`), 'text.trim().‸ip()', 'text.parse(own).ip()\nvar own'),
  pair('removed-api', 'issue.input', part => head(`import * as z from "zod"\nz.string().${part}`), '‸refine(Boolean, text => ({ message: text }))', 'refine(Boolean, { error: "empty" })'),
  pair('removed-api', 'scales: { y:', part => head(`import "chart.js/auto"\nconst scales = { ${part} }`), '‸yAxes: [{}]', 'y: {}'),
  pair('unavailable-api', 'usePersistedState', body, '‸indexedDB.open("a")', 'const indexedDB = { indexedDB: 1 }; alert(indexedDB.indexedDB)'),
  pair('unavailable-api', 'onPaste', body, '‸window.navigator.clipboard?.readText()', 'navigator.clipboard.writeText("a")'),
  pair('unavailable-api', 'Desktop has no prompt()', body, '‸prompt("Name?")', 'const prompt = () => 1; prompt()'),
  pair('no-root', 'none is the default', whole, 'export const A = () => <p />\nexport const ‸B = () => <p />', 'export const A = () => <p />\nexport const B = () => <A />'),
  pair('computed-tag', 'const Tag = icons["a"]', part => card(part, 'const icons = { a: () => null }, Tag = icons.a'), '<‸icons["a"]>x</icons["a"]>', '<Tag>x</Tag>'),
  pair('unquoted-value', 'Write "11px", or the number 11', styled, 'fontSize: ‸11px', 'fontSize: "11px"'),
  pair('unquoted-value', 'Write "50%"', styled, 'top: 0, width: ‸50%, left: 0', 'width: "50%", left: 7 % 2'),
  pair('unquoted-value', 'Write "1.5em"', styled, 'margin: ‸1.5em', 'margin: "1.5em"'),
  pair('unquoted-value', 'Write "0 1px rgba(0, 0, 0, .1)"', styled, 'boxShadow: ‸0 1px rgba(0, 0, 0, .1)', 'boxShadow: "0 1px rgba(0, 0, 0, .1)"'),
  pair('unquoted-value', 'Write "#1a1a1a"', styled, 'color: ‸#1a1a1a', 'color: "#1a1a1a"'),
  pair('unquoted-value', 'Write "#abc"', styled, 'color: ‸#abc', 'color: "#abc"'),
  pair('unquoted-value', 'Write "100%"', jsx, '<svg width={‸100%} />', '<svg width="100%" />'),
  pair('bare-text', '{"^\\\\d{2,}$"}', jsx, '<code>^\\d‸{2,}$</code>', '<code>{"^\\\\d{2,}$"}</code>'),
  pair('bare-text', 'reads {3} as code', jsx, '<code>[0-9]‸{3}</code>', '<code>[0-9]{"{3}"} and {3}</code>'),
  pair('bare-text', '{"src/*.{ts,tsx}"}', jsx, '<code>src/*.‸{ts,tsx}</code>', '<code>{"src/*.{ts,tsx}"}</code>'),
  pair('bare-text', '<year> as a tag', jsx, '<p><code>(?‸<year>\\d+)</code></p>', '<code>{"(?<year>\\\\d+)"}</code>'),
  pair('bare-text', 'start of a tag', jsx, '<p>takes ‸<5 ms</p>', '<p>takes &lt;5 ms, not > 6</p>'),
  pair('bare-text', 'meant as text', jsx, '<p>‸{"a": 1}</p>', '<p>{\'{"a": 1}\'}</p>'),
  pair('bare-arrow', 'cond && ((x) => …)', jsx, '<input aria-label="a" onChange={true && ‸(x) => x} />', '<input aria-label="a" onChange={true && (x => x)} />'),
  pair('bare-arrow', 'cannot follow ||', body, 'const f = null || ‸async () => { await 1 }', 'const f = null || (async () => { await 1 })'),
  pair('mismatched-tag', '</i> does not close the <b> of line 4', jsx, '<b>text‸</i>', '<b>text</b>'),
  pair('mismatched-tag', 'the <p> of line 5', jsx, '<div>\n<p>a\n<p>b</p>\n‸</div>', '<div><p>a</p><p>b</p></div>'),
  pair('mismatched-tag', '<br />', jsx, '<p>a‸<br>b<br /></p>', '<p>a<br />b</p>'),
  pair('duplicate-declaration', 'a is declared twice', body, 'const a = 1; const [‸a] = [2]', 'const a = 1; { const [a] = [2] }'),
  pair('duplicate-declaration', 'Row is declared twice', head, 'function Row() {}\nfunction ‸Row() {}', 'type Row = 1\ntype Row = 2\nfunction Row(): void\nfunction Row() {}'),
  pair('shadowed-import', 'PieCard', part => `import { Pie } from "recharts"\nexport default function ${part}() { return <Pie /> }`, '‸Pie', 'PieCard'),
  pair('namespace', 'const Sizes = {', head, '‸namespace Sizes { export const small = 1 }', 'namespace Sizes { export type Small = 1 }'),
  pair('no-root', 'export default Card', whole, 'const Row = () => <p />\nfunction ‸Card() { return <Row /> }', 'const Row = () => <p />\nexport function Card() { return <Row /> }'),
  pair('unbound-name', 'Did you mean total?', part => card(part, 'const total = 1'), '<p>{‸totla}</p>', '<p>{total + Math.PI + innerWidth}</p>'),
  pair('unbound-name', 'import { LineChart } from "recharts"', part => card(part, '', 'import { Line } from "recharts"'), '<‸LineChart><Line /></LineChart>', '<Line />'),
  pair('unbound-name', 'import { usePersistedState } from "$dsh/state"', body, '‸usePersistedState("a", 1)', 'useState(1); React.useId()'),
  pair('unbound-name', "the browser's own Lock", whole, card('<‸Lock />'), card('<Lock />', '', 'import { Lock } from "lucide-react"')),
  pair('unbound-name', 'Write "center", in quotes', styled, 'textAlign: ‸center', 'textAlign: "center"'),
  pair('unknown-module', 'Did you mean "$dsh/fs"?', part => card('<p onCopy={readFile} />', '', `import { readFile } from ${part}`), '‸"$dsh/files"', '"$dsh/fs"'),
  pair('unknown-module', 'An inline card is one module', head, 'import { a } from ‸"./data"\nconsole.log(a)', 'import { A } from "./types"\nlet a: A'),
  pair('unknown-module', 'Did you mean "recharts"?', part => card('<Line />', '', `import { Line } from ${part}`), '‸"rechart"', '"recharts"'),
  pair('unknown-module', "is Node's", head, 'import ‸"node:fs"', 'import "$dsh/fs"'),
  pair('unknown-export', 'Did you mean usePersistedState?', part => card('<p />', 'use("a", 1)', `import { ${part} as use } from "$dsh/state"`), '‸usePersistentState', 'usePersistedState'),
  pair('unknown-export', 'Did you mean readdir?', part => card(`<p onCopy={() => fs.${part}(".")} />`, '', 'import fs from "$dsh/fs"'), '‸readDir', 'readdir'),
  pair('unknown-export', 'BarChart', part => card('<Chart />', '', `import { ${part} as Chart } from "recharts"`), '‸BarsChart', 'BarChart'),
  pair('unknown-export', 'useState', part => card('<p />', `React.${part}(1)`, 'import React, { FC } from "react"\nlet a: FC, b: React.ReactNode'), '‸useStat', 'useState'),
  pair('hook-outside-component', 'top level', head, 'const [a] = ‸useState(1)', 'const useA = () => useState(1)'),
  pair('hook-outside-component', 'callback of useEffect', body, 'useEffect(() => { ‸useRef() })', 'const useItem = () => 1; useEffect(() => { useItem() })'),
  pair('conditional-hook', 'under a condition', open, 'if (open) ‸useEffect(() => {})', 'useEffect(() => { if (open) return })'),
  pair('conditional-hook', 'early return of line 4', open, 'if (open) return null\n  ‸useRef()', 'useRef()\n  if (open) return null'),
  pair('hook-pair', 'call useState', body, 'const ‸[a, setA] = useRef(0)', 'const [a, setA] = useState(0)'),
  pair('hook-pair', 'useMemo returns one value', body, 'const ‸[a, b] = useMemo(() => 1 + 1, [])', 'const [a, b] = useMemo(() => [1, 1], [])'),
  pair('hook-pair', 'useCallback returns one value', body, 'const ‸[a, b] = useCallback(() => {}, [])', 'const a = useCallback(() => {}, [])'),

  pair('unknown-prop', 'Did you mean label?', part => card(`<Stat ${part}="Total" value={1} />`, '', 'import { Stat } from "$dsh/ui"'), '‸lable', 'label'),
  pair('unknown-prop', 'Did you mean x?', part => card(`<Ui.Chart data={[]} ${part}="day" />`, '', 'import * as Ui from "$dsh/ui"'), '‸xKey', 'x'),
  pair('unknown-prop', 'Did you mean "donut"?', part => card(`<Chart data={[]} ${part} />`, '', 'import { Chart } from "$dsh/ui"'), '‸type="donnut"', 'type="donut"'),
  pair('unknown-prop', 'Did you mean variant?', part => card(`<Go ${part}="ghost" data-x aria-busy onClick={alert}>Go</Go>`, '', 'import { Button as Go } from "@/components/ui/button"'), '‸varient', 'variant'),
  pair('unknown-prop', 'Did you mean onCheckedChange?', part => card(`<Switch aria-label="On" ${part}={alert} />`, '', 'import { Switch } from "@/components/ui/switch"'), '‸onChange', 'onCheckedChange'),
  pair('unknown-icon', 'Did you mean Calendar', part => card('<Icon />', '', `import { ${part} as Icon } from "lucide-react"`), '‸Calender', 'Calendar'),
  pair('missing-stylesheet', 'Remove the import', head, 'import ‸"./style.css"', 'import "katex/dist/katex.min.css"'),
  pair('duplicate-style-key', 'top is set twice', styled, 'top: 0, left: 0, ‸"top": 1', '...{ top: 0 }, top: 1'),
  pair('style-comma', 'style={{ ...base, top: 1 }}', part => card(`<p style={${part}} />`, 'const base = {}'), '(‸base, { top: 1 })', '{ ...base, top: 1 }'),
  pair('unguarded-index', 'rows[0] is undefined', rows, '<p>{‸rows[0].name}</p>', '<p>{rows[0]?.name}</p>'),
  pair('unguarded-index', 'rows[rows.length - 1]', rows, '<p>{‸rows[rows.length - 1].name}</p>', '<p>{rows.length > 0 && rows[rows.length - 1].name}</p>'),
  pair('unguarded-index', 'rows.at(-1)', part => card('<p>{last.name}</p>', `const [rows] = useState([]), last = ${part}`), '‸rows.at(-1)', 'rows.at(-1)\n  if (!last) return null'),
  pair('unguarded-index', 'found.sources[0]', part => head(`async function first(search) { const found = await search(); ${part} }`), 'return ‸found.sources[0].url', 'if (!found.sources.length) return; return found.sources[0].url'),
  pair('stale-async', 'while readFile is still running', loading, 'setOut(await ‸readFile(path))', 'const mine = ++run.current, text = await readFile(path); if (mine === run.current) setOut(text)'),
  pair('stale-async', 'older result', part => card('<p>{out}</p>', `const [out, setOut] = useState(""), [path] = useState(".")\n  useEffect(() => { ${part} }, [path])`, 'import { readFile } from "$dsh/fs"'), '‸readFile(path).then(setOut)', 'let live = true; readFile(path).then(text => live && setOut(text)); return () => { live = false }'),
  pair('number-input', 'cannot be emptied', numeric, 'setN(‸Number(e.target.value))', 'setN(e.target.value)'),
  pair('number-input', 'cannot be emptied', numeric, 'setN(‸+e.target.value || 0)', 'setN(e.target.value === "" ? "" : +e.target.value)'),
  pair('ignored-exit-code', 'exitCode !== 0', command, '‸bash("ls").then(result => alert(result.stdout))', 'bash("ls").then(result => alert(result.exitCode || result.stdout))'),
  pair('ignored-exit-code', 'exitCode !== 0', command, '(async () => { const { stdout } = await ‸bash("ls") })()', '(async () => { const { stdout, exitCode } = await bash("ls") })()'),
  pair('viewport-unit', 'min-h-screen', classed, 'p-4 ‸min-h-screen', 'p-4 min-h-64 max-w-screen-md'),
  pair('viewport-unit', 'calc(100dvh - 2px)', styled, '‸height: "calc(100dvh - 2px)"', 'height: "calc(100% - 2px)"'),
  pair('viewport-unit', 'width: 50vw', css, '.a { ‸width: 50vw }', '.a { /* width: 50vw; */ width: 50cqw }'),
  pair('fixed-position', 'Use absolute', classed, '‸fixed top-0', 'absolute table-fixed'),
  pair('fixed-position', 'position: fixed', styled, '‸position: "fixed"', 'tableLayout: "fixed"'),
  pair('light-surface', 'bg-layer', classed, '‸bg-white', 'bg-layer hover:bg-white/10'),
  pair('light-surface', 'bg-gray-50', classed, '‸bg-gray-50', 'bg-gray-50 dark:bg-gray-900'),
  pair('light-surface', 'bg-white', classed, '‸bg-white bg-opacity-90', 'bg-white bg-opacity-10'),
  pair('light-surface', 'bg-sky-100', classed, '‸bg-sky-100 hover:bg-opacity-50', 'bg-black bg-opacity-100 bg-linear-50'),
  pair('light-surface', 'bg-white', jsx, '<p className={Date.now() ? "‸bg-white" : "bg-black bg-opacity-10"}>a</p>', '<p className="bg-black bg-opacity-50">a</p>'),
  pair('white-on-accent', 'text-on-accent', classed, 'bg-accent bg-opacity-90 ‸text-white', 'bg-accent bg-opacity-10 text-white'),
  pair('viewport-unit', 'background', styled, '‸background: "url(a.png) 0 5vh"', 'background: "url(data:image/png;base64,AB3vw+Q)"'),
  pair('light-surface', '#fafafa', styled, '‸backgroundColor: "#fafafa"', 'backgroundColor: "#2a6", borderColor: "#fff"'),
  pair('brand-fill', 'a text colour', styled, '‸background: "var(--dsw-alias-brand-primary)"', 'color: "var(--dsw-alias-brand-primary)"'),
  pair('brand-fill', 'bg-accent', classed, '‸bg-[var(--dsw-alias-brand-primary)]', 'bg-accent'),
  pair('white-on-accent', 'text-on-accent', classed, 'bg-accent ‸text-white', 'bg-accent text-on-accent'),
  pair('white-on-accent', 'text-on-accent', classed, 'bg-black ‸text-white hover:bg-accent', 'bg-black text-white hover:bg-accent hover:text-on-accent'),
  pair('white-on-accent', '2.66:1', jsx, '<p className="bg-accent"><b className="‸text-white">a</b></p>', '<p className={Date.now() ? "bg-accent" : "bg-black text-white"}>a</p>'),
  pair('heavy-weight', 'font-medium', classed, '‸font-semibold', 'font-medium'),
  pair('heavy-weight', 'font-weight: 600', styled, '‸fontWeight: 600', 'fontWeight: 500'),
  pair('clickable-div', '<button type="button">', jsx, '<div ‸onClick={() => alert(1)}>go</div>', '<button type="button" onClick={() => alert(1)}>go</button>'),
  pair('clickable-div', 'by keyboard', jsx, '<li role="button" ‸onClick={alert}>go</li>', '<li role="button" tabIndex={0} onClick={alert} onKeyDown={alert}><p onClick={e => e.stopPropagation()} /></li>'),
  pair('unnamed-button', 'aria-label', icon, '‸<button><X /></button>', '<p><button aria-label="Close"><X /></button><button><X /> Close</button></p>'),
  pair('unnamed-control', 'htmlFor', jsx, '<p><label>Size</label>‸<input type="range" /></p>', '<p><label htmlFor="a">Size</label><input id="a" /><label>Name <input /></label></p>'),
  pair('no-focus-ring', 'focus-visible:ring-2', part => card(`<button className="${part}">go</button>`), '‸focus:outline-none', 'outline-none focus-visible:ring-2'),
  pair('no-focus-ring', 'outline: none', css, 'input { ‸outline: none }', 'input { outline: none } input:focus-visible { box-shadow: 0 0 0 2px red }'),
  pair('unguarded-motion', 'motion-safe:', classed, '‸animate-spin', 'motion-safe:animate-spin animate-pulse'),
  pair('unguarded-motion', 'prefers-reduced-motion', part => css(`@keyframes go { to { transform: scale(2) } } ${part}`), '.a { ‸animation: go 1s }', '@media (prefers-reduced-motion: no-preference) { .a { animation: go 1s } }'),
  pair('unguarded-motion', 'MotionConfig', part => card(part, '', 'import { motion, MotionConfig } from "motion/react"'), '<motion.p ‸animate={{ x: 9 }} />', '<MotionConfig reducedMotion="user"><motion.p animate={{ x: 9 }} /></MotionConfig>'),
  pair('unsized-chart', 'h-64', chart, '<div className="p-4"><div className="h-full">‸<ResponsiveContainer><LineChart /></ResponsiveContainer></div></div>', '<div className="h-64"><div className="h-full"><ResponsiveContainer height="100%"><LineChart /></ResponsiveContainer></div></div>'),
]
