// The dev page's replay: a button, a speed, and a slider that stops the stream anywhere.
import { button, element } from './dom.ts'
import type { View } from './view.ts'
import { words } from './words.ts'

const SPEEDS = [100, 400, 2000]
const USUAL_SPEED = 400
const STEP_MS = 50
const NOTCHES = 1000

/** `end` stops the replay, and puts the slider at the end. */
export function createReplay(views: readonly View[]): { readonly controls: HTMLElement; readonly end: () => void } {
  const slider = element('input', { type: 'range', max: String(NOTCHES), ariaLabel: words.written })
  const options = SPEEDS.map(speed =>
    element('option', { value: String(speed), selected: speed === USUAL_SPEED }, words.perSecond(speed)),
  )
  const speed = element('select', { ariaLabel: words.speed, className: 'lui-button' }, ...options)
  const play = button(words.replay, () => (timer === undefined ? start() : pause()))
  let timer: ReturnType<typeof setInterval> | undefined
  let share = 1

  function show(next: number): void {
    share = Math.min(next, 1)
    slider.valueAsNumber = share * NOTCHES
    for (const view of views) view.cut(share)
    if (share === 1) pause()
  }

  function pause(): void {
    clearInterval(timer)
    timer = undefined
    play.textContent = words.replay
  }

  function start(): void {
    const longest = Math.max(1, ...views.map(view => view.length()))
    if (share === 1) show(0)
    timer = setInterval(() => show(share + (Number(speed.value) * STEP_MS) / 1000 / longest), STEP_MS)
    play.textContent = words.pause
  }

  slider.valueAsNumber = NOTCHES
  slider.oninput = () => {
    pause()
    show(slider.valueAsNumber / NOTCHES)
  }
  return { controls: element('div', { className: 'choice' }, play, slider, speed), end: () => show(1) }
}
