// What has been drawn on one canvas since it was last cleared, with colours as the card wrote them.
import { followsTheme } from './resolve.ts'
import { isThemedGradient, renewGradient, valueFor } from './styles.ts'

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D

const words = (text: string): string[] => text.split(/\s+/)

export const SETTINGS = words(`fillStyle strokeStyle shadowColor shadowBlur shadowOffsetX shadowOffsetY globalAlpha filter
  globalCompositeOperation lineWidth lineCap lineJoin miterLimit lineDashOffset font textAlign textBaseline direction
  letterSpacing wordSpacing imageSmoothingEnabled imageSmoothingQuality`)
export const PATH_STEPS = words('moveTo lineTo arc arcTo ellipse rect roundRect bezierCurveTo quadraticCurveTo closePath')
export const PAINTS = words('fill stroke fillRect strokeRect clearRect fillText strokeText drawImage putImageData')
export const TRANSFORMS = words('scale rotate translate transform setTransform resetTransform')

/** A canvas that gets more calls than this between two clearings is an animation, whose next frames take the new colours. */
const MOST_STEPS = 100_000

interface Step {
  readonly name: string
  readonly args: readonly unknown[]
  readonly matrix: DOMMatrix
}

/** A step that may use the current path: the first `length` steps of `path`, which can go on growing. */
interface PathUse extends Step {
  readonly path: readonly Step[]
  readonly length: number
}

/** What `save()` keeps. */
interface State {
  readonly settings: Readonly<Record<string, unknown>>
  readonly dash: readonly number[]
  readonly clips: readonly PathUse[]
}

interface Paint extends PathUse {
  readonly state: State
  /** The canvas that `drawImage` copied, and its count of changes then. */
  readonly source?: { readonly drawing: Drawing; readonly changes: number }
}

const INITIAL: State = { settings: {}, dash: [], clips: [] }

function run(pen: Pen, { name, args, matrix }: Step): void {
  pen.setTransform(matrix)
  Reflect.apply(Reflect.get(pen, name), pen, args)
}

function runOnPath(pen: Pen, use: PathUse): void {
  pen.beginPath()
  for (let index = 0; index < use.length; index++) run(pen, use.path[index]!)
  run(pen, use)
}

export class Drawing {
  private state = INITIAL
  private saved: State[] = []
  private path: Step[] = []
  private matrix: DOMMatrix | undefined
  /** Undefined once the picture can no longer be made again from them. */
  private paints: Paint[] | undefined = []
  private steps = 0
  /** Grows whenever the picture changes. A canvas that copied this one compares it. */
  changes = 0

  constructor(
    private readonly pen: Pen,
    private readonly drawingOf: (canvas: unknown) => Drawing | undefined,
  ) {}

  set(name: string, value: unknown): void {
    if (this.state.settings[name] !== value) this.state = { ...this.state, settings: { ...this.state.settings, [name]: value } }
  }

  dashed(): void {
    this.state = { ...this.state, dash: this.pen.getLineDash() }
  }

  transformed(): void {
    this.matrix = undefined
  }

  save(): void {
    if (this.saved.length < MOST_STEPS) this.saved.push(this.state)
  }

  restore(): void {
    this.state = this.saved.pop() ?? this.state
    this.transformed()
  }

  reset(): void {
    this.state = INITIAL
    this.saved = []
    this.beginPath()
    this.transformed()
    this.cleared()
  }

  beginPath(): void {
    this.path = []
  }

  addToPath(name: string, args: unknown[]): void {
    if (this.count() && this.path.length < MOST_STEPS) this.path.push({ name, args, matrix: this.currentMatrix() })
  }

  clip(args: unknown[]): void {
    if (this.count()) this.state = { ...this.state, clips: [...this.state.clips, this.pathUse('clip', args)] }
  }

  paint(name: string, args: unknown[]): void {
    this.changes++
    if (this.coversAll(name, args)) this.cleared()
    const drawing = name === 'drawImage' ? this.drawingOf(args[0]) : undefined
    // Pixel data and a video's frame may be different by the time that they would be drawn again.
    if (name === 'putImageData' || (name === 'drawImage' && !drawing && !(args[0] instanceof HTMLImageElement)))
      this.paints = undefined
    if (!this.count()) return
    const source = drawing && { drawing, changes: drawing.changes }
    this.paints!.push({ ...this.pathUse(name, args), state: this.state, source })
  }

  /** Draws the picture again if it has a theme colour, after the canvases that it copied from. `done` holds those with new pixels. */
  redraw(done: Set<Drawing>): void {
    const { pen, paints = [], state } = this
    if (done.has(this)) return
    const states = new Set([state, ...paints.map(paint => paint.state)])
    const values = Array.from(states).flatMap(({ settings }) => Object.values(settings))
    const gradients = new Set(values.filter(isThemedGradient))
    gradients.forEach(renewGradient)
    const sources = paints.flatMap(({ source }) => source ?? [])
    // A copied canvas that has changed since, which may be this one, no longer holds what was copied.
    if (sources.every(({ drawing, changes }) => drawing.changes === changes && drawing !== this)) {
      for (const { drawing } of sources) drawing.redraw(done)
      const isThemed = gradients.size > 0 || values.some(followsTheme) || sources.some(({ drawing }) => done.has(drawing))
      if (isThemed && paints.length > 0 && pen.canvas.width * pen.canvas.height > 0) {
        this.show(this.replay(paints))
        done.add(this)
      }
    }
    for (const [name, value] of Object.entries(state.settings)) Reflect.set(pen, name, value)
  }

  /** On another canvas, so that the card's own keeps its path and its saved states. */
  private replay(paints: readonly Paint[]): HTMLCanvasElement {
    const { width, height } = this.pen.canvas
    const copy = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!
    for (const paint of paints) {
      const { settings, dash, clips } = paint.state
      copy.save()
      for (const clip of clips) runOnPath(copy, clip)
      for (const [name, value] of Object.entries(settings)) Reflect.set(copy, name, valueFor(this.pen, name, value))
      copy.setLineDash(dash)
      runOnPath(copy, paint)
      copy.restore()
    }
    return copy.canvas
  }

  private show(picture: HTMLCanvasElement): void {
    const { pen } = this
    pen.save()
    pen.resetTransform()
    Object.assign(pen, { globalAlpha: 1, globalCompositeOperation: 'copy', filter: 'none', shadowColor: 'transparent' })
    pen.drawImage(picture, 0, 0)
    pen.restore()
  }

  private cleared(): void {
    this.paints = []
    this.steps = 0
    this.changes++
  }

  /** Whether there is room for one more step. */
  private count(): boolean {
    if (++this.steps > MOST_STEPS) this.paints = undefined
    return this.paints !== undefined
  }

  private currentMatrix(): DOMMatrix {
    return (this.matrix ??= this.pen.getTransform())
  }

  private pathUse(name: string, args: unknown[]): PathUse {
    const usesPath = (name === 'fill' || name === 'stroke' || name === 'clip') && !(args[0] instanceof Path2D)
    return { name, args, matrix: this.currentMatrix(), path: this.path, length: usesPath ? this.path.length : 0 }
  }

  /** Whether it is a `clearRect` or an opaque `fillRect` of the whole canvas, after which nothing earlier shows. */
  private coversAll(name: string, args: unknown[]): boolean {
    if ((name !== 'clearRect' && name !== 'fillRect') || this.state.clips.length > 0) return false
    const { pen } = this
    const [x = 0, y = 0, width = 0, height = 0] = args as number[]
    const { a, b, c, d, e, f } = this.currentMatrix()
    const spans = (from: number, length: number, whole: number): boolean =>
      Math.min(from, from + length) < 1 && Math.max(from, from + length) > whole - 1
    if (b || c || !spans(x * a + e, width * a, pen.canvas.width) || !spans(y * d + f, height * d, pen.canvas.height)) return false
    // A canvas gives an opaque colour back as `#rrggbb`.
    const isOpaque =
      String(pen.fillStyle).startsWith('#') && pen.globalAlpha === 1 && pen.globalCompositeOperation === 'source-over'
    return name === 'clearRect' || isOpaque
  }
}
