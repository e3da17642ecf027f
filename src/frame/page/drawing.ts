// Holds a parked card's animation frames until it is back. Chromium does so itself, but Firefox would still run one a second.

const request = requestAnimationFrame.bind(window)
const cancel = cancelAnimationFrame.bind(window)
const held = new Map<number, FrameRequestCallback>()
let isParked = false

window.requestAnimationFrame = callback => {
  const id = request(time => (isParked ? held.set(id, callback) : callback(time)))
  return id
}
window.cancelAnimationFrame = id => {
  held.delete(id)
  cancel(id)
}

export function setParked(parked: boolean): void {
  isParked = parked
  if (parked) return
  for (const [id, callback] of held) request(time => !isParked && held.delete(id) && callback(time))
}
