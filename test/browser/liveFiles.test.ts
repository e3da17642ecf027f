// useFile, guarded writes and workspace images, from inside a real frame.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'

const GBK = Uint8Array.of(0xc4, 0xe3, 0xba, 0xc3)

test('useFile follows a file that is made, replaced and removed', async ({ cards }) => {
  const file = join(cards.host.workspace, 'out/log.txt')
  const frame = await cards.show(`import { useFile } from "$dsh/fs"
export default function Card() {
  const { text, loading, error } = useFile("out/log.txt")
  return <p>{loading ? "loading" : error ? error.code : "has " + text}</p>
}`)
  await frame.getByText('FS_NOT_FOUND').waitFor()
  mkdirSync(join(file, '..'))
  writeFileSync(file, '\uFEFFone')
  await frame.getByText('has one').waitFor()
  writeFileSync(`${file}.new`, 'two')
  renameSync(`${file}.new`, file)
  await frame.getByText('has two').waitFor()
  writeFileSync(file, GBK)
  await frame.getByText('FS_NOT_TEXT').waitFor()
  rmSync(file)
  await frame.getByText('FS_NOT_FOUND').waitFor()
})

test('another encoding is read, and can be expected; bytes are written as they are', async ({ cards }) => {
  const at = (name: string) => join(cards.host.workspace, name)
  writeFileSync(at('old.txt'), GBK)
  const frame = await cards.show(`import { readFile, useFile, writeFile } from "$dsh/fs"
const outcome = call => call.then(() => "ok", error => error.code)
export default function Card() {
  const { text } = useFile("old.txt", { encoding: "gbk" })
  const [out, setOut] = useState("")
  const run = async () => setOut([
    await outcome(writeFile("old.txt", "x", { expect: "stale" })),
    await outcome(writeFile("old.txt", "new", { expect: text })),
    await outcome(writeFile("a.bin", new Uint16Array([1, 0xff00]).subarray(1))),
    await outcome(writeFile("b.bin", new Blob([Uint8Array.of(200)]))),
    await outcome(writeFile("c.bin", {})),
    await outcome(readFile("b.bin", { encoding: "utf-16le" })),
    await outcome(readFile("b.bin", { encoding: "klingon" })),
  ].join())
  return <div><button onClick={run}>{text}</button><p>{out}</p></div>
}`)
  await frame.getByText('你好').click()
  await frame.getByText('FS_CHANGED,ok,ok,ok,INVALID_ARGUMENT,FS_NOT_TEXT,INVALID_ARGUMENT').waitFor()
  expect(await frame.getByRole('button').innerText()).toBe('new')
  expect([...readFileSync(at('a.bin')), ...readFileSync(at('b.bin'))]).toEqual([0, 255, 200])
})

test('an image shows a workspace file, however its source is set, and follows it', async ({ cards }) => {
  const draw = (name: string, width: number) =>
    writeFileSync(join(cards.host.workspace, name), `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`)
  for (const [name, width] of Object.entries({ 'a.svg': 11, 'b c.svg': 12, '#1%.svg': 13, 'html.svg': 14, '../secret.svg': 15 }))
    draw(name, width)
  const frame = await cards.show(`export default function Card() {
  const [failed, setFailed] = useState([])
  return <div>
    {["a.svg", "./b%20c.svg?v=2", "./#1%.svg", "../secret.svg", "absent.png"].map(src =>
      <img key={src} src={src} alt="" onError={() => setFailed(all => [...new Set([...all, src])].sort())} />)}
    <div dangerouslySetInnerHTML={{ __html: '<img src="html.svg">' }} />
    <p>{"failed " + failed.join()}</p>
  </div>
}`)
  const widths = () => frame.locator('img').evaluateAll(all => all.map(image => (image as HTMLImageElement).naturalWidth))
  await expect.poll(widths, PATIENTLY).toEqual([11, 12, 13, 0, 0, 14])
  await frame.getByText('failed ../secret.svg,absent.png', { exact: true }).waitFor()
  draw('a.svg', 21)
  await expect.poll(widths, PATIENTLY).toEqual([21, 12, 13, 0, 0, 14])
  const { blocked, fault } = await cards.view()
  expect([blocked, fault]).toEqual([[], undefined])
})
