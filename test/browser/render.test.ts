import { pathToFileURL } from 'node:url'
import { expect } from 'vitest'
import { test } from '../support/browser.ts'
import { project } from '../support/cli.ts'

const brief = ({ file, line, column, rule, severity }) => `${file}:${line}:${column} ${severity} ${rule}`

test('check --render reports each kind of failure at its own line, and a hang costs only its card', async () => {
  const { run } = project({
    'a-hangs.tsx': 'export default () => <p>{String(/^(a+)+$/.test("a".repeat(60) + "!"))}</p>',
    'b-throws.tsx': '\ufeffconst user = {}\r\nexport default () => <div><p><b>{user.name.first}</b></p></div>\r\n',
    'c-blank.tsx': 'export default () => <div />',
    'd-broken.tsx': 'export default () => <p>{missing}</p>',
    'e-waits.tsx': `import { bash } from '$dsh/exec'
export default function Log() {
  const [out, setOut] = useState('')
  useEffect(() => { bash('ls').then(({ stdout, exitCode }) => setOut(exitCode ? 'failed' : stdout)) }, [])
  return out ? <pre>{out}</pre> : null
}`,
  })
  const { code, stdout } = await run('check', '.', '--render', '--json')
  const { findings, skipped } = JSON.parse(stdout)
  expect(findings.map(brief)).toEqual([
    'a-hangs.tsx:1:1 error hang',
    'b-throws.tsx:2:44 error throws',
    'c-blank.tsx:1:1 error blank',
    'd-broken.tsx:1:26 error unbound-name',
  ])
  expect(skipped.map(({ what }) => what)).toEqual(
    expect.arrayContaining(['render in d-broken.tsx', 'what follows bash in e-waits.tsx', 'replay']),
  )
  expect(code).toBe(1)
})

test('--report draws the findings of each width and theme, folded by repair', async ({ browser }) => {
  const { run, path } = project({
    'reply.md': `Prose.

\`\`\`\`ui4a/tsx
const Row = ({ name }) => <li className="w-[400px]">{name}</li>
export default function List() {
  return <div>
    <ul>{['<img src=x onerror=alert(1)>', 'b', 'c'].map(name => <Row key={name} name={name} />)}</ul>
    <p className="bg-accent px-2 text-right" style={{ color: '#ffe' }}><big style={{ fontSize: 24 }}>Pale</big></p>
    <img width={20} height={20} src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E" />
  </div>
}
\`\`\`\`
`,
  })
  const { stdout } = await run('check', 'reply.md', '--report', 'out', '--json')
  const seen = JSON.parse(stdout).findings.filter(finding => finding.observations)
  expect(seen.map(brief)).toEqual([
    'reply.md:4:27 warning OVERFLOW',
    'reply.md:8:72 warning CONTRAST',
    'reply.md:9:5 warning axe:image-alt',
  ])
  expect(seen[0]).toMatchObject({ component: 'Row', classes: 'w-[400px]', repair: 'Row · width · right' })
  expect(seen[0].observations.map(({ key }) => key)).toEqual([1, 2, 3].map(n => `OVERFLOW reply.md#1 section1/item1[${n}]:right`))
  expect(seen[0].message).toContain('Seen at 320 px:')
  expect(seen[1].message).toContain('Seen at 320, 440, 720 px, dark:')

  const page = await browser.newPage()
  await page.goto(pathToFileURL(path('out/index.html')).href)
  const shots = await page.locator('figure').evaluateAll(figures =>
    Promise.all(
      figures.map(async figure => {
        const image = Object.assign(figure.querySelector('img')!, { loading: 'eager' })
        await image.decode()
        return `${figure.querySelector('figcaption')!.textContent}: ${image.naturalWidth} ${figure.querySelectorAll('.box').length}`
      }),
    ),
  )
  expect(shots).toEqual([
    '320 px, light: 320 4',
    '440 px, light: 440 1',
    '720 px, light: 720 1',
    '320 px, dark: 320 5',
    '440 px, dark: 440 2',
    '720 px, dark: 720 2',
  ])
  expect(await page.locator('li:has(> .number)').count()).toBe(3)
  expect(await page.locator('li', { hasText: 'onerror=alert(1)' }).count()).toBe(1)
  expect(await page.locator('img').count()).toBe(6)
})

test('check --replay reports prefixes that throw and content that remounts, and passes the mended cards', async () => {
  const filler = Array.from({ length: 8 }, (_, n) => `    <p>Paragraph number ${n} of the card</p>`).join('\n')
  const list = (key: string) =>
    `export default function List() {\n  return <div>\n    <label key={${key}}>Name <input /></label>\n${filler}\n  </div>\n}\n`
  const root = `export default function Total() {\n  const total = PRICES.length\n  return <div>\n    <p>{total}</p>\n${filler}\n  </div>\n}\n`
  const data = 'const PRICES = [1, 2, 3]\n'
  const { run } = project({
    'bad/late.tsx': root + data,
    'bad/remounts.tsx': list('Math.random()'),
    'good/early.tsx': data + root,
    'good/stays.tsx': list('"name"'),
  })
  const { code, stdout } = await run('check', 'bad', 'good', '--replay', '--json')
  const { findings } = JSON.parse(stdout)
  expect(findings.map(({ file, rule }) => `${file} ${rule}`)).toEqual(['bad/late.tsx failing-prefix', 'bad/remounts.tsx remount'])
  expect(findings[0].message).toContain('PRICES')
  expect(findings[1]).toMatchObject({ line: 3, column: 5 })
  expect(code).toBe(1)
})

test('without Chromium, the command says how to get it', async () => {
  const { run, env, path } = project({ 'card.tsx': 'export default () => <p>fine</p>' })
  Object.assign(env, { DSH_LIVE_UI_CHROMIUM: path('none') })
  expect(await run('check', 'card.tsx', '--render')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('DSH_LIVE_UI_CHROMIUM'),
  })
})
