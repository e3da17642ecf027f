// A card's controls as a screen reader would name them, and any element in a few words.
import { computeAccessibleName, getRole, isDisabled } from 'dom-accessibility-api'
import { HIDDEN, type Passwords } from '../../frame/tools/passwords.ts'

const ROLES =
  'button link checkbox radio switch slider spinbutton textbox searchbox combobox tab option treeitem menuitem menuitemcheckbox menuitemradio'

/** What a reader can operate. */
export const OPERABLE = [
  'button, select, textarea, summary, a[href], input:not([type=hidden]), [contenteditable]:not([contenteditable=false])',
  ...ROLES.split(' ').map(role => `[role=${role}]`),
].join(', ')

const GAUGES = 'progress, meter, [role=progressbar], [role=meter]'
const NAME_CHARACTERS = 80
const VALUE_CHARACTERS = 200
const MOST_OPTIONS = 8

export const flat = (text: string): string => text.replace(/\s+/g, ' ').trim()
export const cut = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text

/** A checkbox that is styled away under its label still counts. The twin that Radix keeps for a form does not. */
export const isOperable = (element: Element): boolean =>
  element.matches(OPERABLE) && element.checkVisibility({ visibilityProperty: true }) && element.ariaHidden !== 'true'

/** Recharts, for one, measures its labels in an element far above the card, where no scrolling leads. */
export function isOffThePage(element: Element): boolean {
  if (element.parentElement !== document.body) return false
  const { right, bottom } = element.getBoundingClientRect()
  return right + scrollX < 0 || bottom + scrollY < 0
}

export const isGauge = (element: Element): boolean => element.matches(GAUGES)

/** Its accessible name. Failing that, what a reader would call it by: its placeholder, or the words just before it. */
export function nameOf(control: Element): string {
  const own = flat(computeAccessibleName(control)) || control.getAttribute('placeholder')
  if (own) return own
  if (control.matches('summary')) return flat(control.textContent)
  for (let at: Element | null = control, levels = 0; at && levels < 4; at = at.parentElement, levels++) {
    const before = at.previousElementSibling
    if (at.ariaLabel) return at.ariaLabel
    if (before)
      return before.matches(OPERABLE) || before.querySelector(OPERABLE) ? '' : cut(flat(before.textContent), NAME_CHARACTERS)
  }
  return ''
}

function roleOf(control: Element): string {
  if (control.matches('summary')) return 'disclosure'
  if (control.matches('[contenteditable]:not([role])')) return 'textbox'
  if (control instanceof HTMLInputElement && /^(date|time|month|week|color|file)/.test(control.type)) return control.type
  return getRole(control) ?? control.localName
}

function valueOf(control: Element): string | undefined {
  if (control instanceof HTMLSelectElement) return Array.from(control.selectedOptions, option => option.label).join(', ')
  if (control instanceof HTMLProgressElement || control instanceof HTMLMeterElement) return `${control.value} of ${control.max}`
  if (control.matches('input:is([type=checkbox], [type=radio], [type=button], [type=submit], [type=reset])')) return undefined
  if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) return control.value
  if (control.matches('[contenteditable], [role=combobox]')) return flat(control.textContent)
  return control.ariaValueText ?? control.ariaValueNow ?? undefined
}

function statesOf(control: Element): string[] {
  const isToggle = control.matches('input:is([type=checkbox], [type=radio])')
  const checked = isToggle ? String(control.matches(':checked')) : control.ariaChecked
  const expanded = control.matches('summary') ? String(control.matches('[open] > *')) : control.ariaExpanded
  const [least, most] = [control.getAttribute('min') ?? control.ariaValueMin, control.getAttribute('max') ?? control.ariaValueMax]
  const options = control instanceof HTMLSelectElement ? Array.from(control.options, option => option.label) : []
  return [
    checked !== null && (checked === 'true' ? 'checked' : checked === 'mixed' ? 'mixed' : 'unchecked'),
    expanded !== null && (expanded === 'true' ? 'open' : 'closed'),
    control.ariaSelected === 'true' && 'selected',
    control.ariaPressed === 'true' && 'pressed',
    control.ariaInvalid === 'true' && 'invalid',
    (isDisabled(control) || control.matches(':disabled')) && 'disabled',
    least !== null && most !== null && `${least} to ${most}`,
    options.length > 0 && `of: ${options.slice(0, MOST_OPTIONS).join(', ')}${options.length > MOST_OPTIONS ? ', …' : ''}`,
  ].filter(state => state !== false)
}

/** Such as `[slider "Rate" = "4.5", 0 to 10]`. */
export function describeControl(control: Element, passwords: Passwords): string {
  const name = JSON.stringify(cut(passwords.hide(nameOf(control)), NAME_CHARACTERS))
  if (passwords.isField(control)) return `[password ${name}, not read]`
  const value = valueOf(control)
  const shown = value === undefined ? '' : ` = ${JSON.stringify(cut(passwords.hide(value), VALUE_CHARACTERS))}`
  return `[${[`${roleOf(control)} ${name}${shown}`, ...statesOf(control)].join(', ')}]`
}

/** An element's visible text, or else its name. A shape of a chart has neither, but may carry its datum's name. */
export function textOf(element: Element, passwords: Passwords, most: number): string {
  if (passwords.isField(element)) return nameOf(element) || HIDDEN
  const own =
    element instanceof HTMLElement && !element.matches('select')
      ? element.innerText
      : element.matches('text, tspan, svg')
        ? element.textContent
        : ''
  const named = element.matches(OPERABLE) ? nameOf(element) : computeAccessibleName(element) || element.getAttribute('name')
  return cut(flat(passwords.hide(own.trim() || named || '')), most)
}
