// Shows on the card that its data is on the way, whatever the card itself draws meanwhile.
import type { Progress } from '../../../sql/session.ts'
import { call } from './calls.ts'

/** Quicker queries show nothing. */
const QUIET_MS = 300

const WORDS = {
  en: {
    reading: (file: string) => `Reading ${file}`,
    loading: (file: string) => `Loading ${file}…`,
    working: 'Running the query…',
  },
  zh: { reading: (file: string) => `正在读取 ${file}`, loading: (file: string) => `正在载入 ${file}…`, working: '正在查询…' },
}

const STYLE = `
div { position: fixed; z-index: 2147483647; top: 0; right: 0; max-width: calc(100% - 24px); padding: 1px 10px; pointer-events: none;
  overflow: hidden; white-space: nowrap; text-overflow: ellipsis; font: 12px/18px var(--dsw-font-family); font-variant-numeric: tabular-nums;
  color: var(--dsw-alias-label-secondary); border: 1px solid var(--dsw-alias-border-l2); border-radius: 10px;
  background: linear-gradient(var(--dsw-alias-state-business-primary) 0 0) left bottom / var(--share) 2px no-repeat, var(--dsw-alias-bg-layer-2) }`

// Outside the body and in a shadow root, where the card's styles and its measured height are not affected.
const holder = document.createElement('dsh-progress')
const bar = Object.assign(document.createElement('div'), { role: 'progressbar' })
holder.attachShadow({ mode: 'open' }).append(Object.assign(document.createElement('style'), { textContent: STYLE }), bar)

let busy: AbortController | undefined

function begin(signal: AbortSignal): void {
  const timer = setTimeout(() => {
    document.documentElement.append(holder)
    call('working', null, { signal }).catch(() => {})
  }, QUIET_MS)
  signal.addEventListener('abort', () => {
    clearTimeout(timer)
    holder.remove()
  })
}

export function showProgress(progress: Progress | undefined): void {
  if (!progress) {
    busy?.abort()
    busy = undefined
    return
  }
  if (!busy) begin((busy = new AbortController()).signal)
  const words = WORDS[document.documentElement.lang.startsWith('zh') ? 'zh' : 'en']
  const file = progress.file?.split(/[\\/]/).at(-1)
  const percent = file === undefined || progress.share === 1 ? undefined : String(Math.floor(progress.share! * 100))
  bar.ariaLabel = file === undefined ? words.working : percent ? words.reading(file) : words.loading(file)
  bar.ariaValueNow = percent ?? null
  bar.textContent = percent ? `${bar.ariaLabel} ${percent}%` : bar.ariaLabel
  bar.style.setProperty('--share', `${percent ?? 0}%`)
}
