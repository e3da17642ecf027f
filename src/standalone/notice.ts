// The line that says why a click in a card came to nothing, for a page that has none of the chat's chrome.
import type { Card } from '../engine/cards/card.ts'

/** It stays at the window's lower edge, since a card may fill the page. Returns the way to remove it. */
export function showNotices({ activity: { notice } }: Card, below: HTMLElement): () => void {
  const [line, text, dismiss] = [document.createElement('div'), document.createElement('span'), document.createElement('button')]
  line.role = 'status'
  line.style.cssText = `position:sticky;bottom:0;display:flex;align-items:center;justify-content:space-between;padding-left:12px;
    overflow-wrap:anywhere;background:var(--dsw-alias-bg-module-platform)`
  dismiss.textContent = document.documentElement.lang === 'zh' ? '关闭' : 'Dismiss'
  dismiss.style.cssText = 'flex:none;min-height:40px;padding:0 12px;border:0;background:none;font:inherit;cursor:pointer'
  dismiss.onclick = () => notice.set(undefined)
  line.append(text, dismiss)
  const stop = notice.subscribe(() => {
    text.textContent = notice.get() ?? ''
    if (notice.get()) below.after(line)
    else line.remove()
  })
  return () => {
    stop()
    line.remove()
  }
}
