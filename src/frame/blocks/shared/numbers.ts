// Numbers to text and back, in the reader's locale.
import type { NumberProps } from '$dsh/ui'

export const DASH = '—'

/** The browser's locale, unless dsh is in Chinese and the browser is not, or the other way round. */
export function readerLocale(): string {
  const { locale } = new Intl.NumberFormat().resolvedOptions()
  const wantsChinese = document.documentElement.lang.startsWith('zh')
  if (wantsChinese === locale.startsWith('zh')) return locale
  return wantsChinese ? 'zh-CN' : 'en'
}

/** A finite number, from a number or from text as a data file holds it. `007` is a code, not a number. */
export function toNumber(value: unknown): number | undefined {
  if (typeof value === 'bigint') return Number(value)
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined
  const isPlain = typeof value === 'string' && /^\s*-?(?:(?:0|[1-9]\d{0,14})(?:\.\d+)?|\.\d+)\s*$/.test(value)
  return isPlain ? Number(value) : undefined
}

/** Removes the noise of binary fractions: 0.1 + 0.2 becomes 0.3. */
export const tidy = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(15)))

const NAMED: Record<string, Intl.NumberFormatOptions> = {
  integer: { maximumFractionDigits: 0 },
  percent: { style: 'percent', maximumFractionDigits: 1 },
  compact: { notation: 'compact', maximumFractionDigits: 1 },
}

function optionsOf({ format, digits }: NumberProps): Intl.NumberFormatOptions {
  const fixed = digits === undefined ? {} : { minimumFractionDigits: digits, maximumFractionDigits: digits }
  if (typeof format === 'object') return { ...format, ...fixed }
  if (typeof format !== 'string') return fixed
  if (!/^[A-Z]{3}$/.test(format)) return { ...NAMED[format], ...fixed }
  const cents = digits === undefined ? ({ trailingZeroDisplay: 'stripIfInteger' } as const) : fixed
  return { style: 'currency', currency: format, currencyDisplay: 'narrowSymbol', ...cents }
}

export const isPrefix = (unit: string): boolean => /^[A-Z]{0,2}\p{Sc}$/u.test(unit)

function withUnit(text: string, unit = ''): string {
  if (isPrefix(unit)) return text.replace(/^[-−+]?/, sign => sign + unit)
  return unit === '' || /^[%‰°×/\p{sc=Han}]/u.test(unit) ? text + unit : `${text}\u00a0${unit}`
}

/** Up to two decimals by default, and three significant digits for a number under 1. `more` overrides any option. */
export function createFormatter(props: NumberProps, more: Intl.NumberFormatOptions = {}): (value: number) => string {
  const { format, unit, locale = readerLocale() } = props
  if (typeof format === 'function') return value => withUnit(String(format(value)), unit)
  const options = { ...optionsOf(props), ...more }
  const isOpen = options.style === undefined && !Object.keys(options).some(name => name.endsWith('Digits'))
  const isMoney = props.unit !== undefined && isPrefix(props.unit)
  const cents = { minimumFractionDigits: 2, maximumFractionDigits: 2, trailingZeroDisplay: 'stripIfInteger' } as const
  const make = (digits: Intl.NumberFormatOptions): Intl.NumberFormat =>
    new Intl.NumberFormat(locale, { signDisplay: 'negative', ...(isOpen && digits), ...options })
  const usual = make(isMoney ? cents : { maximumFractionDigits: 2 })
  const small = isMoney ? usual : make({ maximumSignificantDigits: 3 })
  return value => (Number.isFinite(value) ? withUnit((Math.abs(value) < 1 ? small : usual).format(value), unit) : DASH)
}

/** The sign that `format` or `unit` puts beside a number, for a field that shows it outside its text. */
export function unitOf(props: NumberProps): string | undefined {
  if (props.unit !== undefined) return props.unit
  const parts = new Intl.NumberFormat(props.locale ?? readerLocale(), optionsOf(props)).formatToParts(1)
  return parts.find(({ type }) => ['currency', 'percentSign', 'unit'].includes(type))?.value
}

export const isPercent = (props: NumberProps): boolean => optionsOf(props).style === 'percent'

const MULTIPLES: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6, 千: 1e3, 万: 1e4, 亿: 1e8 }
/** The zero of the Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50]

function toAscii(text: string): string {
  const digit = (character: string): string =>
    String(ZEROS.map(zero => character.charCodeAt(0) - zero).find(value => value >= 0 && value <= 9) ?? character)
  return text
    .normalize('NFKC')
    .replace(/\p{Nd}/gu, digit)
    .replace(/[。٫]/g, '.')
    .replace(/[−–—]/g, '-')
    .replace(/[\s'’٬_\p{Cf}]/gu, '')
}

/**
 * Drops thousands separators, and leaves a dot as the decimal point. People type both marks for both jobs, so the locale only
 * settles the one case that is in doubt:
 *   1,234.5 and 1.234,5   the last mark is the point
 *   6,5 and 0,125         not a group of thousands, so a point
 *   1,234                 the locale decides
 */
function withPoint(digits: string, locale: string): string | undefined {
  const marks: string[] = digits.match(/[.,]/g) ?? []
  const last = marks.at(-1)
  if (last === undefined) return digits
  const isGrouped = (text: string): boolean => /^[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3}$/.test(text)
  const localPoint = new Intl.NumberFormat(locale).format(0.5).includes(',') ? ',' : '.'
  const isPoint = marks.length === 1 ? last === localPoint || !isGrouped(digits) : marks.indexOf(last) === marks.length - 1
  const at = isPoint ? digits.lastIndexOf(last) : digits.length
  const whole = digits.slice(0, at)
  return /[.,]/.test(whole) && !isGrouped(whole) ? undefined : `${whole.replace(/[.,]/g, '')}.${digits.slice(at + 1)}`
}

/** What the reader typed or pasted, such as `1,200`, `１２。５`, `$5k` or `70 kg`. Undefined while it is not a number yet. */
export function parseNumber(typed: string, locale: string, unit = ''): number | undefined {
  const text = toAscii(typed)
  const sign = toAscii(unit)
  const bare = (text.endsWith(sign) ? text.slice(0, text.length - sign.length) : text).replace(/[A-Z]{0,2}\p{Sc}|%$/gu, '')
  const [, minus = '', digits = '', exponent = '', multiple = ''] =
    /^([-+]?)([\d.,]+)([eE][-+]?\d+)?([kKM千万亿]?)$/.exec(bare) ?? []
  const plain = /\d/.test(digits) ? withPoint(digits, locale) : undefined
  if (plain === undefined) return undefined
  const number = Number(minus + plain + exponent)
  const value = multiple ? tidy(number * MULTIPLES[multiple]!) : number
  return Number.isFinite(value) ? value + 0 : undefined
}
