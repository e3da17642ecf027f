// chart.js and three, with the CDN off.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'

test.for([
  ['chart.js/auto', 'import "chart.js/auto"'],
  [
    'its own registration',
    'import { Chart, CategoryScale, LinearScale, BarElement } from "chart.js"\nChart.register(CategoryScale, LinearScale, BarElement)',
  ],
])('react-chartjs-2 draws with the scales of %s', async ([, registration], { cards }) => {
  const frame = await cards.show(`import { Bar } from "react-chartjs-2"
${registration}
export default () => <Bar data={{ labels: ["a"], datasets: [{ data: [5], backgroundColor: "rgb(200, 0, 0)" }] }} />`)
  const middle = () =>
    frame.locator('canvas').evaluate(node => [...node.getContext('2d').getImageData(node.width / 2, node.height / 2, 1, 1).data])
  await expect.poll(middle, PATIENTLY).toEqual([200, 0, 0, 255])
  expect((await cards.view()).fault).toBeUndefined()
})

test('three draws, and OrbitControls is one class under both of its paths and turns the camera', async ({ cards }) => {
  const frame = await cards.show(`import * as THREE from "three"
import { OrbitControls } from "three/addons/controls/OrbitControls.js"
import { OrbitControls as Older } from "three/examples/jsm/controls/OrbitControls"
export default function Card() {
  const canvas = useRef(null)
  const [seen, setSeen] = useState("")
  const [turned, setTurned] = useState(false)
  useEffect(() => {
    const renderer = new THREE.WebGLRenderer({ canvas: canvas.current })
    const camera = new THREE.PerspectiveCamera()
    camera.position.z = 3
    const controls = new OrbitControls(camera, canvas.current)
    controls.addEventListener("change", () => setTurned(camera.position.x < -0.1))
    renderer.render(new THREE.Scene().add(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: "lime" }))), camera)
    const gl = renderer.getContext()
    const pixel = new Uint8Array(4)
    gl.readPixels(150, 75, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
    setSeen([pixel.join(), Older === OrbitControls, controls.target instanceof THREE.Vector3].join(" "))
    return () => controls.dispose()
  }, [])
  return <div><canvas ref={canvas} /><p>{seen}</p><p>{"turned-" + turned}</p></div>
}`)
  await frame.getByText('0,255,0,255 true true').waitFor()
  const canvas = frame.locator('canvas')
  await canvas.dragTo(canvas, { sourcePosition: { x: 100, y: 70 }, targetPosition: { x: 130, y: 70 } })
  await frame.getByText('turned-true').waitFor()
})
