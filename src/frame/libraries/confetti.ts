// canvas-confetti on the frame's own thread. It would draw in a worker, which the frame's policy forbids.
import confetti from 'canvas-confetti'

export const create: typeof confetti.create = (canvas, options) => confetti.create(canvas, { ...options, useWorker: false })

const { shapeFromPath, shapeFromText } = confetti

export default Object.assign(create(undefined, { resize: true }), { create, shapeFromPath, shapeFromText })
