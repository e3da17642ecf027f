// Theme colours on a 2D canvas. A canvas ignores `var(…)`, so it is given the value. It also keeps only pixels, so what was drawn
// since it was last cleared is noted in a `Drawing`, and drawn again when the theme changes. None of the card's code runs for that.
import { Drawing, type Pen, PAINTS, PATH_STEPS, SETTINGS, TRANSFORMS } from './Drawing.ts'
import { onThemeChange } from './resolve.ts'
import { noteGradients, valueFor } from './styles.ts'
import { createWeakList } from './weakList.ts'

type Method = (this: Pen, ...args: unknown[]) => unknown

const drawings = new WeakMap<Pen['canvas'], Drawing>()
const all = createWeakList<Drawing>()
let isRedrawing = false

function drawingOf(pen: Pen): Drawing | undefined {
  if (isRedrawing) return undefined
  const known = drawings.get(pen.canvas)
  if (known) return known
  const drawing = new Drawing(pen, source => drawings.get(source as Pen['canvas']))
  drawings.set(pen.canvas, drawing)
  all.add(drawing)
  return drawing
}

function afterCall(prototype: object, name: string, note: (drawing: Drawing, args: unknown[]) => void): void {
  const original = Reflect.get(prototype, name) as Method
  const noting: Method = function (...args) {
    original.apply(this, args)
    const drawing = drawingOf(this)
    if (drawing) note(drawing, args)
  }
  Reflect.set(prototype, name, noting)
}

function watchSetting(prototype: object, name: string): void {
  const own = Object.getOwnPropertyDescriptor(prototype, name)
  // Browsers differ in which settings they have.
  if (!own) return
  Object.defineProperty(prototype, name, {
    set(this: Pen, value: unknown) {
      own.set!.call(this, valueFor(this, name, value))
      drawingOf(this)?.set(name, value)
    },
  })
}

function watchPens(prototype: object): void {
  for (const name of SETTINGS) watchSetting(prototype, name)
  for (const name of PATH_STEPS) afterCall(prototype, name, (drawing, args) => drawing.addToPath(name, args))
  for (const name of PAINTS) afterCall(prototype, name, (drawing, args) => drawing.paint(name, args))
  for (const name of TRANSFORMS) afterCall(prototype, name, drawing => drawing.transformed())
  for (const name of ['beginPath', 'save', 'restore', 'reset'] as const) afterCall(prototype, name, drawing => drawing[name]())
  afterCall(prototype, 'clip', (drawing, args) => drawing.clip(args))
  afterCall(prototype, 'setLineDash', drawing => drawing.dashed())
  noteGradients(prototype)
}

/** Setting either one clears a canvas and its settings. */
function watchSize(prototype: object): void {
  for (const name of ['width', 'height']) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, name)!
    Object.defineProperty(prototype, name, {
      set(this: Pen['canvas'], value: unknown) {
        set!.call(this, value)
        drawings.get(this)?.reset()
      },
    })
  }
}

function redrawAll(): void {
  const done = new Set<Drawing>()
  isRedrawing = true
  try {
    for (const drawing of all.members()) drawing.redraw(done)
  } finally {
    isRedrawing = false
  }
}

export function themeCanvases(): void {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) watchPens(prototype)
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) watchSize(prototype)
  onThemeChange(redrawAll)
}
