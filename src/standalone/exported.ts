// The script of an exported file: the production card host, answered from what the file carries.
import { UNAVAILABLE } from '../contract/call.ts'
import { ReadAsset } from '../contract/calls/assets.ts'
import { WatchOffers } from '../contract/calls/capabilities.ts'
import { LinkPackages, ReadUnits } from '../contract/calls/packages.ts'
import { WatchSettings } from '../contract/calls/settings.ts'
import { canvasFile } from '../contract/canvas.ts'
import { failed } from '../contract/errors.ts'
import { type Exported, EXPORTED_ID } from '../contract/exported.ts'
import { DEFAULT_SETTINGS } from '../contract/settings.ts'
import { createStore } from '../utils/store.ts'
import type { Language } from '../contract/theme.ts'
import { createCardHost } from '../engine/cards/host.ts'
import { answer, answering, inBrowser, stateAnswers, untilAborted } from './answers.ts'
import { fileAnswers } from './exportedFiles.ts'
import { offerMovedValues, storeName } from './movedFile.ts'
import { pageTheme, showCard } from './page.ts'

const CANNOT = {
  en: (action: string) =>
    `This card was exported, so it cannot ${action[0]?.toLowerCase()}${action.slice(1)}. That works only inside dsh.`,
  zh: (action: string) => `这是导出的卡片，无法${action}。该功能只能在 dsh 中使用。`,
}
const LEFT_OUT = {
  en: (path: string) => `This card was exported without "${path}", so it cannot read it here.`,
  zh: (path: string) => `这张卡片导出时没有带上“${path}”，因此无法在这里读取它。`,
}
const NOTICE_MS = 8000

const { id, source, stored, assets, offers, links, units } = JSON.parse(
  document.getElementById(EXPORTED_ID)!.textContent,
) as Exported
const language: Language = navigator.language.startsWith('zh') ? 'zh' : 'en'
const canvas = canvasFile(source.entry)?.id
const main = document.querySelector('main')!
const notice = Object.assign(document.createElement('div'), { role: 'status' })
let noticeTimer: ReturnType<typeof setTimeout> | undefined

/** The page says it too: a card may swallow the error, and sendMessage has none to throw. */
function tell(message: string): string {
  notice.textContent = message
  clearTimeout(noticeTimer)
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS)
  return message
}

async function refuse(module: string): Promise<never> {
  throw failed(UNAVAILABLE, tell(CANNOT[language](offers.find(offer => offer.module === module)?.title[language] ?? module)))
}

const call = answering(
  [
    answer(ReadAsset, ({ name }) => assets[name]),
    answer(LinkPackages, ({ requests }) => requests.map(({ specifier }) => links[specifier]!)),
    answer(ReadUnits, ({ ids }) => ids.map(unit => units[unit]!)),
    answer(WatchOffers, (_, { onPiece, signal }) => {
      onPiece?.(offers)
      return untilAborted(signal)
    }),
    answer(WatchSettings, (_, { onPiece, signal }) => {
      onPiece?.(DEFAULT_SETTINGS)
      return untilAborted(signal)
    }),
    ...fileAnswers(path => tell(LEFT_OUT[language](path))),
    ...stateAnswers(inBrowser(storeName(id), stored)),
  ],
  ({ name }) => refuse(name.split('.')[0]!),
)

const style = document.createElement('style')
style.textContent = `
body { margin: 0 }
main { ${canvas === undefined ? 'max-width: 720px; margin: auto; padding: 16px' : 'display: flex; flex-direction: column; height: 100dvh'} }
aside { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; padding: 8px ${canvas === undefined ? 0 : 16}px; color: var(--dsw-alias-label-secondary) }
aside button { padding: 2px 12px; border: 1px solid var(--dsw-alias-border-l2); border-radius: 14px; background: none; color: var(--dsw-alias-label-primary); font: inherit; cursor: pointer }
[role=alert]:not(:empty) { padding: 8px ${canvas === undefined ? 0 : 16}px }
[role=status]:not(:empty) {
  position: fixed; inset: auto 16px 16px; width: fit-content; margin: auto; padding: 8px 16px;
  border: 1px solid var(--dsw-alias-border-l2); border-radius: 12px; background: var(--dsw-alias-bg-layer-2)
}`
document.documentElement.lang = language
document.head.append(style)
document.body.append(notice)
main.prepend(offerMovedValues(id, stored, language) ?? '')

const surroundings = { call, theme: pageTheme(), language: createStore(language), sendMessage: () => refuse('$dsh/chat') }
const card = createCardHost(surroundings, new AbortController().signal).card({ id, chat: id, canvas })
card.layout.set(canvas === undefined ? 'fit' : 'fill')
card.setSource(source)
showCard(card, main)
