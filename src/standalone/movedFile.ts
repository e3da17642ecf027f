// An export keeps its values under its own address, so two files of one card never share them.
// A file that was moved or renamed has a new address. It offers the values that it finds under the others.
import type { Language } from '../contract/theme.ts'
import { storageKey } from './answers.ts'

const WORDS = {
  en: {
    found: 'If you moved or renamed this file, its saved data can come along.',
    use: (file?: string) => `Use the data of ${file ?? 'the earlier export'}`,
    dismiss: 'Dismiss',
  },
  zh: {
    found: '如果你移动或重命名过这个文件，可以沿用它保存的数据。',
    use: (file?: string) => `使用${file ? ` ${file} ` : '之前导出文件'}的数据`,
    dismiss: '知道了',
  },
}
const MOST_OFFERS = 3

/** The name of this file's store in the browser. `id` is the export's. */
export const storeName = (id: string): string => `${id} ${location.pathname}`

/** The keys of the same export at other addresses. Earlier releases used the id alone. */
function otherKeys(id: string): string[] {
  try {
    if (localStorage.getItem(storageKey(storeName(id))) !== null) return []
    return Object.keys(localStorage).filter(key => key.split(' ')[0] === storageKey(id) && localStorage.getItem(key) !== '[]')
  } catch {
    return []
  }
}

/** Undefined if this address has values of its own, or no other has any. */
export function offerMovedValues(id: string, initial: unknown, language: Language): HTMLElement | undefined {
  const words = WORDS[language]
  const others = otherKeys(id).slice(0, MOST_OFFERS)
  if (others.length === 0) return undefined
  const own = storageKey(storeName(id))
  const offer = document.createElement('aside')
  const button = (textContent: string, onclick: () => void): HTMLElement =>
    Object.assign(document.createElement('button'), { textContent, onclick })
  const choices = others.map(key => {
    const path = key.split(' ')[1]
    return button(words.use(path && decodeURIComponent(path.split('/').at(-1)!)), () => {
      localStorage.setItem(own, localStorage.getItem(key) ?? '[]')
      location.reload()
    })
  })
  const dismiss = button(words.dismiss, () => {
    offer.remove()
    localStorage.setItem(own, localStorage.getItem(own) ?? JSON.stringify(initial))
  })
  offer.append(words.found, ...choices, dismiss)
  return offer
}
