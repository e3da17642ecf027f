// Turns generated code into functions, and a stack's lines back into places in the card's statements.
import type { Unit } from '../../../contract/program.ts'
import type { Position } from '../../../contract/source.ts'
import { CardError, messageOf, positionIn } from '../errors.ts'
import type { Node } from './link.ts'

/** Matches a frame of ours in the stacks of Chromium (`at f (url:1:2)`) and Firefox (`f@url:1:2`). */
const FRAME = /live-ui-script-(\d+)\.js:(\d+):(\d+)/g
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g
/** The lines that `Function` puts above a body. */
const HEADER_LINES = 2
/** How much code on each side of a place is looked for in a newer version. */
const CONTEXTS = [160, 60, 24, 10]

export interface Script {
  readonly text: string
  readonly parts: ReadonlyArray<{ readonly key: string; readonly path: string; readonly start: number; readonly unit: Unit }>
}

let count = 0

function offsetOf(text: string, line: number, column: number): number {
  LINE_BREAK.lastIndex = 0
  for (let passed = 1; passed < line; passed++) if (!LINE_BREAK.test(text)) return -1
  return LINE_BREAK.lastIndex + column - 1
}

/** The engine refuses some code that sucrase accepts, and does not say where. This finds the statement, and guesses the place. */
function syntaxError(script: Script, error: unknown): CardError {
  const refuses = (code: string): boolean => {
    try {
      return !new Function(`return async function(){"use strict";${code}\n}`)
    } catch {
      return true
    }
  }
  const message = messageOf(error)
  const part = script.parts.find(({ unit }) => refuses(unit.code))
  const name = /Identifier '(\w+)' has already|redeclaration of \w+ (\w+)/.exec(message)?.slice(1).join('')
  const suspect = name
    ? new RegExp(String.raw`(?<=\b(?:const|let|function|class)\s+(?:[[{][^=]*)?)\b${name}\b`, 'g')
    : /\bawait\b/g
  const found = Array.from(part?.unit.code.matchAll(suspect) ?? [], match => match.index)
  const at = name ? (found[1] ?? found[0]) : /await|reserved word/.test(message) && found.length === 1 ? found[0] : 0
  return new CardError('compile', message, part && positionIn(part.key, at ?? 0))
}

export class Scripts {
  /** A script is remembered for as long as any of its functions lives. */
  private readonly scripts = new Map<number, WeakRef<Script>>()

  compile(parameters: string, script: Script): (...args: unknown[]) => unknown {
    for (const [serial, known] of this.scripts) if (!known.deref()) this.scripts.delete(serial)
    this.scripts.set(++count, new WeakRef(script))
    try {
      return new Function(parameters, `${script.text}\n//# sourceURL=live-ui-script-${count}.js`) as (
        ...args: unknown[]
      ) => unknown
    } catch (error) {
      throw syntaxError(script, error)
    }
  }

  /** The innermost place in the stack that is in one of `nodes`. */
  locate(stack: string, nodes: readonly Node[]): Position | undefined {
    for (const [, serial, line, column] of stack.matchAll(FRAME)) {
      const script = this.scripts.get(Number(serial))?.deref()
      const at = script ? offsetOf(script.text, Number(line) - HEADER_LINES, Number(column)) : -1
      const part = script?.parts.findLast(({ start }) => start <= at)
      if (!part) continue
      const offset = at - part.start
      if (nodes.some(node => node.key === part.key)) return positionIn(part.key, offset)
      // A timer or an effect may still run an earlier version of its statement. The same code is looked for in the new one.
      const successor = nodes.find(
        ({ path, unit }) => path === part.path && unit.declares.some(name => part.unit.declares.includes(name)),
      )
      for (const reach of CONTEXTS) {
        const from = Math.max(0, offset - reach)
        const found = successor?.unit.code.indexOf(part.unit.code.slice(from, offset + reach)) ?? -1
        if (successor && found !== -1) return positionIn(successor.key, found + offset - from)
      }
    }
    return undefined
  }
}
