// canvas-confetti on the frame's own thread, with theme colours. It would draw in a worker, which the frame's policy forbids, and
// it reads every colour as `#rrggbb`.
import confetti from 'canvas-confetti'
import { color } from './d3/color.ts'

const toHex = (colour: string): string => color(colour)?.formatHex() ?? colour

export const create: typeof confetti.create = (canvas, options) => {
  const fire = confetti.create(canvas, { ...options, useWorker: false })
  const themed = (shot?: confetti.Options): Promise<null> | null => fire({ ...shot, colors: shot?.colors?.map(toHex) })
  return Object.assign(themed, { reset: fire.reset }) as confetti.CreateTypes
}

const { shapeFromPath, shapeFromText } = confetti

export default Object.assign(create(undefined, { resize: true }), { create, shapeFromPath, shapeFromText })
