// Theme colours where CSS does not reach. Each is compared with what CSS gives for the same colour, in both themes.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import { colourOf } from '../support/looks.ts'

const pixel = (canvas, x, y) =>
  canvas.evaluate(
    (node, at) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d')!
      pen.drawImage(node, -at[0], -at[1])
      return pen.getImageData(0, 0, 1, 1).data.join()
    },
    [x, y],
  )

const distance = (one, other) => Math.max(...one.split(',').map((value, at) => Math.abs(value - other.split(',')[at])))

/** `pairs` holds a CSS colour, and a function that reads what should have that colour. */
async function matchInBothThemes(cards, frame, pairs) {
  const probe = frame.locator('#probe')
  const seen = []
  for (const theme of ['light', 'dark']) {
    await cards.setTheme(theme)
    await expect.poll(() => frame.locator('html.dark').count(), PATIENTLY).toBe(Number(theme === 'dark'))
    for (const [css, read] of pairs) {
      await probe.evaluate((node, colour) => (node.style.color = colour), css)
      const wanted = await colourOf(probe, 'color')
      seen.push(wanted)
      await expect.poll(async () => distance(await read(), wanted), { ...PATIENTLY, message: `${theme}: ${css}` }).toBeLessThan(4)
    }
  }
  expect(seen[0]).not.toBe(seen[pairs.length])
  expect((await cards.view()).fault).toBeUndefined()
}

test('a canvas that was drawn once follows the theme, without running the card again', async ({ cards }) => {
  const frame = await cards.show(`let runs = 0
export default function Card() {
  const ref = useRef(null)
  useEffect(() => {
    ref.current.dataset.runs = ++runs
    const pen = ref.current.getContext("2d")
    pen.fillStyle = "var(--color-danger)"; pen.fillRect(0, 0, 200, 20)
    pen.clearRect(0, 0, 200, 20)
    pen.fillStyle = "var(--color-chart-1)"; pen.fillRect(0, 0, 10, 20)
    pen.save(); pen.translate(10, 0); pen.beginPath(); pen.rect(0, 0, 10, 20); pen.clip()
    pen.fillStyle = "var(--color-chart-2)"; pen.fillRect(-50, 0, 200, 20); pen.restore()
    pen.fillRect(20, 0, 10, 20)
    const gradient = pen.createLinearGradient(30, 0, 31, 0)
    gradient.addColorStop(0, "red"); gradient.addColorStop(1, "var(--color-chart-3)")
    pen.fillStyle = gradient; pen.fillRect(30, 0, 10, 20)
    const sprite = new OffscreenCanvas(10, 20), small = sprite.getContext("2d")
    small.fillStyle = "var(--color-accent-ink)"; small.fillRect(0, 0, 10, 20)
    pen.drawImage(sprite, 40, 0)
    pen.fillStyle = "var(--own)"; pen.fillRect(50, 0, 10, 20)
    pen.fillStyle = "var(--color-chart-5)" + "cc"; pen.fillRect(60, 0, 10, 20)
    pen.fillStyle = "#123456"; pen.fillRect(70, 0, 10, 20)
    pen.strokeStyle = "var(--missing, var(--color-chart-6))"; pen.lineWidth = 10
    pen.beginPath(); pen.moveTo(85, 0); pen.lineTo(85, 20); pen.stroke()
    pen.fillStyle = "var(--color-chart-7)"
  }, [])
  return <div style={{ "--own": "var(--color-chart-4)" }}>
    <canvas ref={ref} width={200} height={20} onClick={() => ref.current.getContext("2d").fillRect(150, 0, 10, 20)} /><i id="probe" />
  </div>
}`)
  const canvas = frame.locator('canvas')
  const colours = [
    'var(--color-chart-1)',
    'var(--color-chart-2)',
    'var(--color-chart-1)',
    'var(--color-chart-3)',
    'var(--color-accent-ink)',
    'var(--color-chart-4)',
    'rgb(from var(--color-chart-5) r g b / 0.8)',
    '#123456',
    'var(--color-chart-6)',
    'transparent',
  ]
  await matchInBothThemes(
    cards,
    frame,
    colours.map((css, index) => [css, () => pixel(canvas, index * 10 + 5, 10)]),
  )
  await canvas.click()
  expect([await pixel(canvas, 155, 10), await canvas.getAttribute('data-runs')]).toEqual(['255,123,118,255', '1'])
})

test('d3 blends theme colours, and a hex opacity may follow one', async ({ cards }) => {
  const frame = await cards.show(`import * as d3 from "d3"
const [A, B] = ["var(--color-chart-1)", "var(--color-chart-2)"]
const shade = d3.scaleLinear([0, 10], [A, B])
export default function Card() {
  const ref = useRef(null)
  useEffect(() => { d3.select(ref.current).attr("fill", "red").transition().duration(50).attr("fill", B) }, [])
  return <><svg>
    <rect fill={shade(5)} /><rect fill={d3.scaleSequential(["white", A])(0.25)} /><rect ref={ref} />
    <rect fill={d3.color(A).darker().toString()} /><rect fill={String(d3.rgb(B).copy({ opacity: 0.8 }))} />
    <rect fill={A + "cc"} /><rect style={{ fill: "rgba(" + B + ", 0.8)" }} />
  </svg><i id="probe" /><p>{[d3.color(A).formatHex(), d3.hsl(A).l > 0.5, d3.interpolate("red", "blue")(0.5), d3.interpolate(0, 4)(0.5)].join(" ")}</p></>
}`)
  await frame.getByText('#4176e6 true rgb(128, 0, 128) 2').waitFor()
  const [a, b] = ['var(--color-chart-1)', 'var(--color-chart-2)']
  const colours = [
    `color-mix(in srgb, ${a}, ${b})`,
    `color-mix(in srgb, white 75%, ${a})`,
    b,
    `color-mix(in srgb, black 30%, ${a})`,
    ...[b, a, b].map(css => `rgb(from ${css} r g b / 0.8)`),
  ]
  await matchInBothThemes(
    cards,
    frame,
    colours.map((css, index) => [css, () => colourOf(frame.locator('rect').nth(index), 'fill')]),
  )
})

test('chart.js, three and confetti take theme colours', async ({ cards }) => {
  const frame = await cards.show(`import { Bar } from "react-chartjs-2"
import { color } from "chart.js/helpers"
import * as THREE from "three"
import confetti from "canvas-confetti"
const data = { labels: ["a"], datasets: [{ data: [1], backgroundColor: "var(--color-chart-2)" }] }
export default function Card() {
  const [scene, confettiBox] = [useRef(null), useRef(null)]
  useEffect(() => {
    const renderer = new THREE.WebGLRenderer({ canvas: scene.current, preserveDrawingBuffer: true })
    const world = new THREE.Scene(), camera = new THREE.OrthographicCamera(-2, 2, 2, -2, -1, 1)
    world.background = new THREE.Color("var(--color-chart-3)")
    world.add(new THREE.Mesh(new THREE.PlaneBufferGeometry(2, 2), new THREE.MeshBasicMaterial({ color: new THREE.Color("var(--color-chart-4)") })))
    renderer.render(world, camera)
    window.kept = renderer
    confetti.create(confettiBox.current)({ colors: ["var(--color-chart-1)"], particleCount: 1, ticks: 1e9, startVelocity: 0, gravity: 0, scalar: 30, flat: true, shapes: ["circle"] })
  }, [])
  return <div><div id="bars" className="h-40 w-80"><Bar data={data} options={{ animation: false }} /></div>
    <canvas id="scene" ref={scene} width={40} height={40} /><canvas id="confetti-box" ref={confettiBox} width={40} height={40} />
    <i id="probe" /><p>{color("var(--color-chart-2)").hexString()}</p></div>
}`)
  await frame.getByText('#D9730D').waitFor()
  expect((await cards.view()).fault).toBeUndefined()
  await expect.poll(() => pixel(frame.locator('#confetti-box'), 20, 20), PATIENTLY).toBe('65,118,230,255')
  await matchInBothThemes(cards, frame, [
    ['var(--color-chart-2)', () => pixel(frame.locator('#bars canvas'), 170, 63)],
    ['var(--color-chart-3)', () => pixel(frame.locator('#scene'), 2, 2)],
    ['var(--color-chart-4)', () => pixel(frame.locator('#scene'), 20, 20)],
  ])
})
