// Cards of any size, in the shapes that are hardest for a streaming compiler.

const HEADER = `import { useState } from "react"\n\n`

const section = (n: number): string => `      <section className="rounded-lg border border-line p-4">
        <h2 className="text-sm font-medium text-label">Section ${n}</h2>
        <p className="mt-1 text-xs text-muted">The figures for part ${n}, with {count} so far.</p>
        {count > ${n} ? <span className="text-success">Passed</span> : <span className="text-muted">Open</span>}
        <button className="mt-2 rounded bg-accent px-3 py-1" onClick={() => setCount(count + ${n})}>
          Add ${n}
        </button>
      </section>
`

const row = (n: number): string => `  { id: ${n}, name: "Item ${n}", price: ${(n * 37) % 500}.5, tags: ["new", "sale"] },\n`

const component = (name: string, body: string): string =>
  `function ${name}() {\n  const [count, setCount] = useState(0)\n  return (\n    <div className="grid gap-3">\n${body}    </div>\n  )\n}\n\n`

function repeated(part: (n: number) => string, length: number): string {
  let text = ''
  for (let n = 0; text.length < length; n++) text += part(n)
  return text
}

const LIST = '      {ROWS.map(item => <p key={item.id}>{item.name}</p>)}\n'

/** Each makes a card of about `length` characters. */
export const SHAPES: Readonly<Record<string, (length: number) => string>> = {
  'many components': length =>
    HEADER +
    repeated(n => component(`Part${n}`, section(n) + (n > 0 ? `      <Part${n - 1} />\n` : '')), length) +
    'export default Part0\n',
  'one component': length => `${HEADER}export default ${component('App', repeated(section, length))}`,
  'one array, after the root': length =>
    `${HEADER}export default ${component('App', LIST)}const ROWS = [\n${repeated(row, length)}]\n`,
}

/** A card of about 3 KB whose button shows `<label>-<clicks>`. */
export const counter = (label: string): string =>
  SHAPES['many components']!(2500).replace(
    'export default Part0\n',
    `export default function App() {\n  const [n, setN] = useState(0)\n  return <div><Part0 /><button onClick={() => setN(n + 1)}>{"${label}-" + n}</button></div>\n}`,
  )
