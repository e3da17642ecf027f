// Packages from a CDN that answers as esm.sh does, in a card and in its export.
import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import { startCdn } from '../support/cdn.ts'
import { project } from '../support/cli.ts'
import { launchFirefox, skipsFirefox } from '../support/firefox.ts'

const scales = (version: string) => ({
  name: 'scales',
  version,
  modules: { '': `export const registered = []; export const version = "${version}"` },
  files: { LICENSE: 'The CDN does not keep this file.' },
  manifest: { license: 'ISC', author: { name: 'Ada Example' } },
})

const wrapper = {
  name: 'react-scales',
  version: '2.0.0',
  dependencies: { scales: '^1.2.0', react: '^19' },
  modules: {
    '': `import { jsx } from "react/jsx-runtime"; import { registered, version } from "scales"
export const Scales = () => jsx("p", { children: registered.join() + " in " + version })`,
  },
  files: { 'LICENSE.md': '\ufeffCopyright 张三 </template>\n\nUse it as you like.' },
  manifest: { license: 'SEE LICENSE IN LICENSE.md' },
}

const CARD = `import { registered } from "scales"
import { Scales } from "react-scales"
registered.push("category")
export default () => <Scales />`

async function openCdn(...packages) {
  const cdn = await startCdn()
  onTestFinished(cdn.stop)
  cdn.publish(...packages)
  return cdn
}

test('a running card gets one copy when a new import needs a later version', async ({ cards }) => {
  const cdn = await openCdn(scales('1.0.0'))
  cards.host.settings.change({ cdn: cdn.url })
  const frame = await cards.show('import { version } from "scales"\nexport default () => <p>{"only " + version}</p>')
  await frame.getByText('only 1.0.0').waitFor()
  cdn.publish(scales('1.2.0'), wrapper)
  await (await cards.show(CARD)).getByText('category in 1.2.0').waitFor()
})

test.for([
  ['as it comes', ''],
  [
    'pointed at a public CDN',
    `delete L.Icon.Default.prototype._getIconUrl
const at = "https://unpkg.com/leaflet@1.9.4/dist/images/"
L.Icon.Default.mergeOptions({ iconUrl: at + "marker-icon.png", iconRetinaUrl: at + "marker-icon-2x.png", shadowUrl: at + "marker-shadow.png" })`,
  ],
])("Leaflet's default marker shows, %s", async ([, setUp], { cards }) => {
  const read = (path: string) => readFileSync(`node_modules/leaflet/${path}`)
  const cdn = await openCdn({
    name: 'leaflet',
    version: '1.9.4',
    modules: {
      '': read('dist/leaflet-src.esm.js')
        .toString()
        .replace(/^\s*(?:\/\/|\*(?!\/)).*$/gm, ''),
    },
    files: Object.fromEntries(['dist/leaflet.css', 'dist/images/marker-icon.png'].map(path => [path, read(path)])),
  })
  cards.host.settings.change({ cdn: cdn.url })
  const frame = await cards.show(`import L from "leaflet"
import "leaflet/dist/leaflet.css"
${setUp}
export default function Card() {
  const box = useRef(null)
  useEffect(() => {
    const map = L.map(box.current).setView([31, 121], 5)
    L.marker([31, 121]).addTo(map)
    return () => map.remove()
  }, [])
  return <div ref={box} className="h-40" />
}`)
  const widths = () => frame.locator('img').evaluateAll(images => images.map(image => image.naturalWidth).sort())
  await expect.poll(widths, PATIENTLY).toEqual([25, 41])
})

/** Exported a second time with the CDN gone. */
async function exported() {
  const cdn = await openCdn(scales('1.2.0'), wrapper)
  const { run, path, read } = project({ 'card.tsx': CARD })
  await run('export', 'card.tsx', '--cdn', cdn.url, '-o', 'online.html')
  cdn.stop()
  await run('export', 'card.tsx', '--cdn', cdn.url, '-o', 'offline.html')
  expect(read('offline.html') === read('online.html')).toBe(true)
  return pathToFileURL(path('offline.html')).href
}

test('an export runs its CDN packages offline, and carries their licences', async ({ browser }) => {
  const page = await browser.newPage({ offline: true })
  onTestFinished(() => page.close())
  await page.goto(await exported())
  await page.frameLocator('iframe').frameLocator('iframe').getByText('category in 1.2.0').waitFor(PATIENTLY)
  const notices = await page.locator('#licences').evaluate(template => template.content.textContent)
  expect(notices).toContain('react-scales 2.0.0 (SEE LICENSE IN LICENSE.md)\n\nCopyright 张三 </template>\n\nUse it as you like.')
  expect(notices).toMatch(/\nscales 1\.2\.0 \(ISC\)\n\n.*\n\nISC License:\n\nCopyright \(c\) Ada Example\n\nPermission to use/)
})

test.skipIf(skipsFirefox)('such an export runs in Firefox too', { timeout: 240_000 }, async () => {
  const url = await exported()
  const page = await (await launchFirefox()).newPage()
  await page.goto(url)
  const text = () =>
    page
      .mainFrame()
      .childFrames()[0]
      ?.childFrames()[0]
      ?.evaluate(() => document.body.innerText)
      .catch(() => '')
  await expect.poll(text, PATIENTLY).toContain('category in 1.2.0')
})
