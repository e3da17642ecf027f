// three with theme colours, and with the names that it had when most of what models have read was written.
import { Color, WebGLRenderer as Renderer } from 'three'
import { followsTheme, onThemeChange, resolveColour } from '../colours/resolve.ts'
import { createWeakList } from '../colours/weakList.ts'

export * from 'three'
export {
  BoxGeometry as BoxBufferGeometry,
  CircleGeometry as CircleBufferGeometry,
  ConeGeometry as ConeBufferGeometry,
  CylinderGeometry as CylinderBufferGeometry,
  DodecahedronGeometry as DodecahedronBufferGeometry,
  ExtrudeGeometry as ExtrudeBufferGeometry,
  IcosahedronGeometry as IcosahedronBufferGeometry,
  LatheGeometry as LatheBufferGeometry,
  OctahedronGeometry as OctahedronBufferGeometry,
  PlaneGeometry as PlaneBufferGeometry,
  RingGeometry as RingBufferGeometry,
  ShapeGeometry as ShapeBufferGeometry,
  SphereGeometry as SphereBufferGeometry,
  TetrahedronGeometry as TetrahedronBufferGeometry,
  TorusGeometry as TorusBufferGeometry,
  TorusKnotGeometry as TorusKnotBufferGeometry,
  TubeGeometry as TubeBufferGeometry,
  MathUtils as Math,
} from 'three'

/** The CSS that a colour was set from, and the value that this gave. A colour that the card has changed since is left alone. */
const origins = new WeakMap<Color, { readonly css: string; readonly r: number; readonly g: number; readonly b: number }>()
const themed = createWeakList<Color>()
const renderers = createWeakList<WebGLRenderer>()

/** It must not call `getHex`, which copies the colour, and so comes back here. */
function cssOf(colour: Color): string | undefined {
  const origin = origins.get(colour)
  return origin && origin.r === colour.r && origin.g === colour.g && origin.b === colour.b ? origin.css : undefined
}

function noteOrigin(colour: Color, css: unknown): Color {
  if (!followsTheme(css)) return colour
  if (!origins.has(colour)) themed.add(colour)
  origins.set(colour, { css, r: colour.r, g: colour.g, b: colour.b })
  return colour
}

const { setStyle, copy } = Color.prototype
Color.prototype.setStyle = function (style, space) {
  return noteOrigin(setStyle.call(this, resolveColour(style), space), style)
}
Color.prototype.copy = function (other) {
  return noteOrigin(copy.call(this, other), cssOf(other))
}

/** It can draw its last picture again, for a scene that is not animated. */
export class WebGLRenderer extends Renderer {
  renderAgain: (() => void) | undefined

  constructor(parameters?: object) {
    super(parameters)
    const { render, dispose } = this
    this.render = (scene, camera) => {
      this.renderAgain = () => render.call(this, scene, camera)
      this.renderAgain()
    }
    this.dispose = () => {
      this.renderAgain = undefined
      dispose.call(this)
    }
    renderers.add(this)
  }
}

onThemeChange(() => {
  const colours = themed.members().filter(cssOf)
  for (const colour of colours) colour.setStyle(cssOf(colour)!)
  if (colours.length > 0) for (const renderer of renderers.members()) renderer.renderAgain?.()
})
