import { expect, it } from 'vitest'
import { isCanvasId } from '../../../src/contract/canvas.ts'
import { nearestCanvasId, whyNotCanvas } from '../../../src/contract/canvasNames.ts'

it.each([
  ['plan-v1.2', 'has a dot', 'plan-v1-2'],
  ['my trip', 'has a space', 'my-trip'],
  ['我的\u3000行程 ', 'has a space', '我的-行程'],
  ['trips/rome', 'has a slash', 'trips-rome'],
  ['..', 'has a dot', 'canvas'],
  ['', 'is empty', 'canvas'],
])('%j cannot be a canvas, and a name that can is offered', (name, reason, nearest) => {
  expect(whyNotCanvas(name)).toBe(`"${name}" cannot be a canvas: its name ${reason}. "${nearest}" would work.`)
  expect(isCanvasId(nearestCanvasId(name))).toBe(true)
})

it('an id has no reason', () => expect(whyNotCanvas('背单词')).toBeUndefined())
