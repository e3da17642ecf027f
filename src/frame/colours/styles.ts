// What a canvas is given for a setting, or a gradient for a stop, that names a CSS variable.
import type { Pen } from './Drawing.ts'
import { followsTheme, resolveColour, withVariables } from './resolve.ts'

interface Recipe {
  readonly pen: Pen
  readonly create: () => CanvasGradient
  readonly stops: [offset: number, colour: string][]
}

const recipes = new WeakMap<object, Recipe>()
/** The gradient that stands for one of the card's in the present theme. A stop cannot be changed once it is added. */
const renewed = new WeakMap<object, CanvasGradient>()
const { addColorStop } = CanvasGradient.prototype

const elementOf = ({ canvas }: Pen): Element | undefined => (canvas instanceof Element ? canvas : undefined)

export function valueFor(pen: Pen, setting: string, value: unknown): unknown {
  if (value instanceof CanvasGradient) return renewed.get(value) ?? value
  if (!followsTheme(value)) return value
  return (setting === 'font' || setting === 'filter' ? withVariables : resolveColour)(value, elementOf(pen))
}

export const isThemedGradient = (value: unknown): value is CanvasGradient =>
  value instanceof CanvasGradient && recipes.get(value)?.stops.some(([, colour]) => followsTheme(colour)) === true

export function renewGradient(gradient: CanvasGradient): void {
  const { pen, create, stops } = recipes.get(gradient)!
  const next = create()
  for (const [offset, colour] of stops) addColorStop.call(next, offset, resolveColour(colour, elementOf(pen)))
  renewed.set(gradient, next)
}

export function noteGradients(prototype: object): void {
  for (const name of ['createLinearGradient', 'createRadialGradient', 'createConicGradient']) {
    const original = Reflect.get(prototype, name) as (...args: number[]) => CanvasGradient
    Reflect.set(prototype, name, function (this: Pen, ...args: number[]) {
      const create = (): CanvasGradient => original.apply(this, args)
      const gradient = create()
      recipes.set(gradient, { pen: this, create, stops: [] })
      return gradient
    })
  }
  CanvasGradient.prototype.addColorStop = function (offset, colour) {
    const recipe = recipes.get(this)
    addColorStop.call(this, offset, followsTheme(colour) ? resolveColour(colour, recipe && elementOf(recipe.pen)) : colour)
    recipe?.stops.push([offset, colour])
  }
}
