// Carries out one of the model's actions on a scratch copy. It throws, in words for the model, when that cannot be done.
import { isDisabled } from 'dom-accessibility-api'
import type { CardAction } from '../../contract/frameTools.ts'
import { cut, flat, isOperable, nameOf, OPERABLE } from './controls.ts'
import { click, press, setValue } from './events.ts'
import { rest } from './rest.ts'

const TOGGLES = 'input:is([type=checkbox], [type=radio]), [aria-checked]'
const FILLABLE = `${TOGGLES}, input:not([type=button], [type=submit], [type=reset]), textarea, select, [contenteditable], [role=slider], [role=combobox]`
const MOST_NAMES = 15
const MOST_SLIDER_STEPS = 1000

const plain = (name: string): string => flat(name).toLowerCase()

/** While a modal dialog is open, only it and the lists that it opens can be reached. */
function reachable(selector: string): Element[] {
  const modal = document.querySelector('dialog:modal') ?? document
  return Array.from(modal.querySelectorAll(selector)).filter(element => !element.closest('[inert], [data-aria-hidden]'))
}

/** The first with exactly that name, or else the first whose name holds it. Case and spacing are ignored after an exact match. */
function named<A>(candidates: readonly (readonly [A, string])[], wanted: string): A | undefined {
  const tests = [
    (name: string) => name === wanted,
    (name: string) => plain(name) === plain(wanted),
    (name: string) => plain(name).includes(plain(wanted)),
  ]
  return tests.map(test => candidates.find(([, name]) => test(name))).find(found => found !== undefined)?.[0]
}

function findControl(name: string, fills: boolean): Element {
  const controls = reachable(OPERABLE)
    .filter(control => isOperable(control) && (!fills || control.matches(FILLABLE)))
    .map(control => [control, nameOf(control)] as const)
  // A row or a tile with a click handler is no control, and has only its text. The innermost one is last.
  const byText = (): Element | undefined =>
    reachable('body *').findLast(element => element.checkVisibility() && plain(element.textContent) === plain(name))
  const exact = controls.filter(([, own]) => plain(own) === plain(name))
  const found = named(exact, name) ?? (fills ? undefined : byText()) ?? named(controls, name)
  if (!found) {
    const names = [...new Set(controls.map(([, own]) => JSON.stringify(cut(own, 30))))]
    const list = `${names.slice(0, MOST_NAMES).join(', ')}${names.length > MOST_NAMES ? ', …' : ''}`
    throw new Error(`no ${fills ? 'field' : 'control'} has that name. There are: ${list || 'none'}`)
  }
  if (isDisabled(found) || found.closest(':disabled')) throw new Error('it is disabled')
  return found
}

function choose<A>(options: readonly (readonly [A, string])[], value: string): A {
  const option = named(options, value)
  if (option !== undefined) return option
  throw new Error(
    `it has no such option. There are: ${[...new Set(options.map(([, name]) => name))].slice(0, MOST_NAMES).join(', ')}`,
  )
}

/** A slider that is no `input` moves only by keys. It stops at the first step that reaches the value. */
async function slide(slider: Element, value: number): Promise<void> {
  const gap = (): number => value - Number(slider.ariaValueNow)
  const way = Math.sign(gap())
  for (let steps = 0, before = NaN; steps < MOST_SLIDER_STEPS && gap() * way > 0 && gap() !== before; steps++) {
    before = gap()
    press(way > 0 ? 'ArrowRight' : 'ArrowLeft')
    // React draws the result of a key in a microtask.
    await Promise.resolve()
  }
}

async function fill(control: Element, value: string): Promise<void> {
  if (control.matches(TOGGLES)) {
    const isOn = control.matches(':checked, [aria-checked=true]')
    return void (isOn === /^(false|off|no|0|unchecked|)$/i.test(value) && click(control))
  }
  if (control.matches('[type=file]')) throw new Error('a file cannot be chosen here')
  if (control.matches('[readonly]')) throw new Error('it is read-only')
  ;(control as HTMLElement).focus()
  if (control instanceof HTMLSelectElement) {
    const options = Array.from(control.options).flatMap(option =>
      [option.label, option.value].map(name => [option.value, name] as const),
    )
    setValue(control, choose(options, value))
  } else if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) {
    const tried = Object.assign(control.cloneNode() as HTMLInputElement, { value })
    if (value !== '' && tried.value === '') throw new Error(`a ${control.type} field does not take that value`)
    setValue(control, value)
  } else if (control.matches('[role=slider]')) await slide(control, Number(value))
  else if (control.matches('[role=combobox]')) {
    click(control)
    await rest(500)
    const option = choose(
      Array.from(document.querySelectorAll<HTMLElement>('[role=option]'), each => [each, nameOf(each)] as const),
      value,
    )
    click(option)
  } else {
    control.textContent = value
    control.dispatchEvent(new InputEvent('input', { bubbles: true }))
  }
}

export async function act(action: CardAction): Promise<void> {
  if (action.click !== undefined) click(findControl(action.click, false))
  else if (action.fill !== undefined) await fill(findControl(action.fill, true), String(action.value ?? ''))
  else if (action.press !== undefined) press(action.press)
}
