// Plays a reader's mouse and keyboard on a scratch copy. A browser does nothing for an event that a script made, beyond what a
// click does, so the usual results of keys are carried out here.
import { isOperable, OPERABLE } from './controls.ts'

const FOCUSABLE = `${OPERABLE}, [tabindex]`
const BUTTONS = 'button, summary, input:is([type=button], [type=submit], [type=reset])'
const TOGGLES = 'input:is([type=checkbox], [type=radio])'
const TEXT_FIELDS =
  'textarea, input:is(:not([type]), [type=text], [type=search], [type=email], [type=url], [type=tel], [type=password], [type=number])'

/** Other names that models give keys. */
const KEY_NAMES: Readonly<Record<string, string>> = {
  space: ' ',
  spacebar: ' ',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
  ...Object.fromEntries(
    ['Up', 'Down', 'Left', 'Right'].flatMap(way => [way, `Arrow${way}`].map(name => [name.toLowerCase(), `Arrow${way}`])),
  ),
}
const KEY_CODES: Readonly<Record<string, number>> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
}

export function click(element: Element): void {
  const { left, top, width, height } = element.getBoundingClientRect()
  const at = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: left + width / 2,
    clientY: top + height / 2,
  }
  const pointer = (type: string, buttons = 0): boolean =>
    element.dispatchEvent(
      new PointerEvent(type, {
        ...at,
        buttons,
        pointerId: 1,
        pointerType: 'mouse',
        isPrimary: true,
        width: 1,
        height: 1,
        pressure: buttons / 2,
      }),
    )
  const mouse = (type: string, buttons = 0): boolean => element.dispatchEvent(new MouseEvent(type, { ...at, buttons, detail: 1 }))
  for (const phase of ['over', 'move']) {
    pointer(`pointer${phase}`)
    mouse(`mouse${phase}`)
  }
  if (pointer('pointerdown', 1) && mouse('mousedown', 1)) element.closest<HTMLElement>(FOCUSABLE)?.focus()
  pointer('pointerup')
  mouse('mouseup')
  mouse('click')
}

/** React notices a new value only if it was set past the field's own setter, which React has replaced. */
export function setValue(field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement, value: string): void {
  Reflect.set(Object.getPrototypeOf(field) as object, 'value', value, field)
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }))
}

function moveFocus(from: Element, by: 1 | -1): void {
  const stops = Array.from(document.querySelectorAll<HTMLElement>(FOCUSABLE)).filter(
    stop => stop.tabIndex >= 0 && !stop.matches(':disabled') && (isOperable(stop) || stop.checkVisibility()),
  )
  const at = stops.indexOf(from as HTMLElement)
  stops.at(at < 0 ? Math.min(by, 0) : (at + by) % stops.length)?.focus()
}

function step(field: HTMLInputElement, by: number): void {
  const stepped = field.cloneNode() as HTMLInputElement
  if (stepped.step === 'any') stepped.step = '1'
  stepped.stepUp(by)
  setValue(field, stepped.value)
}

function doDefault(target: Element, key: string, shiftKey: boolean): void {
  const field = target as HTMLInputElement
  const by = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[key]
  if (key === 'Tab') moveFocus(target, shiftKey ? -1 : 1)
  else if (key === 'Escape') document.querySelector<HTMLDialogElement>('dialog:modal')?.close()
  else if ((key === 'Enter' || key === ' ') && target.matches(BUTTONS)) field.click()
  else if (key === ' ' && target.matches(TOGGLES)) field.click()
  else if (key === 'Enter' && target.matches('textarea')) setValue(field, `${field.value}\n`)
  else if (key === 'Enter' && target.matches('input')) {
    const submitter = field.form?.querySelector<HTMLElement>('button:not([type=button], [type=reset]), input[type=submit]')
    if (submitter) submitter.click()
    else field.form?.requestSubmit()
  } else if (by && target.matches(/Up|Down/.test(key) ? '[type=range], [type=number]' : '[type=range]')) step(field, by)
  else if (key === 'Backspace' && target.matches(TEXT_FIELDS)) setValue(field, field.value.slice(0, -1))
  else if (key.length === 1 && target.matches(TEXT_FIELDS)) setValue(field, field.value + key)
}

function codeOf(key: string): string {
  if (key === ' ') return 'Space'
  return /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : /^\d$/.test(key) ? `Digit${key}` : key
}

/** Presses a key such as `Enter`, `a` or `Control+k` on the element that has the focus. */
export function press(combination: string): void {
  const [name = '', ...modifiers] = combination.split(/\+(?=.)/).reverse()
  const key = KEY_NAMES[name.toLowerCase()] ?? (name.length > 1 ? name[0]!.toUpperCase() + name.slice(1) : name)
  const has = (pattern: RegExp): boolean => modifiers.some(modifier => pattern.test(modifier))
  const held = {
    shiftKey: has(/shift/i),
    ctrlKey: has(/ctrl|control/i),
    altKey: has(/alt|option/i),
    metaKey: has(/meta|cmd|command/i),
  }
  const keyCode = KEY_CODES[key] ?? (key.length === 1 ? key.toUpperCase().charCodeAt(0) : 0)
  const target = document.activeElement ?? document.body
  const send = (type: string, charCode = 0): boolean =>
    target.dispatchEvent(
      new KeyboardEvent(type, { bubbles: true, cancelable: true, key, code: codeOf(key), keyCode, charCode, ...held }),
    )
  const isPlain = !held.ctrlKey && !held.altKey && !held.metaKey
  const isTyped = key.length === 1 || key === 'Enter'
  if (send('keydown') && isPlain && (!isTyped || send('keypress', key === 'Enter' ? keyCode : key.charCodeAt(0))))
    doDefault(target, key, held.shiftKey)
  send('keyup')
}
