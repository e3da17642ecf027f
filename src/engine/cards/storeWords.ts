// What the reader is told when a card's values cannot be read or saved, in the chat and in an export alike.
import { DISCONNECTED } from '../../contract/call.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { Language } from '../../contract/theme.ts'
import type { StoreStatus } from './stateLink.ts'

const LIMIT = megabytes(LIMITS.storeBytes)

/** `why` goes by the failure's code. */
const WORDS = {
  en: {
    unread: 'Your saved data could not be loaded',
    unreadWhy: 'It is still there, and will appear as soon as it can be read. Until then, changes here are not saved.',
    unsaved: 'Your changes are not saved',
    otherwise: 'They could not be written to disk. Keep this page open: saving is tried again every few seconds.',
    why: {
      [DISCONNECTED]: 'dsh cannot be reached. Your changes will be saved when it is back.',
      DISK_FULL: 'The disk is full. Free some space and keep this page open: your changes will then be saved.',
      STORE_FULL: `Saved data is limited to ${LIMIT} for each chat or canvas. Remove something, or reset a card that you no longer need.`,
      ALL_STORES_FULL: 'The room for the saved data of all cards is used up. Reset cards that you no longer need.',
      BROWSER_FULL: "This browser's storage is full or switched off. Your changes last until you close this page.",
      UNKNOWN_CHAT: 'This chat no longer exists.',
    } as Record<string, string>,
  },
  zh: {
    unread: '无法载入已保存的数据',
    unreadWhy: '数据仍在，能读取后会自动显示。在此之前，这里的更改不会保存。',
    unsaved: '你的更改尚未保存',
    otherwise: '无法写入磁盘。请不要关闭此页面，每隔几秒会自动重试。',
    why: {
      [DISCONNECTED]: '暂时连不上 dsh，恢复连接后会自动保存。',
      DISK_FULL: '磁盘已满。请腾出空间并保持此页面打开，之后会自动保存。',
      STORE_FULL: `每个对话或画布最多保存 ${LIMIT} 数据。请删除一些内容，或重置不再需要的卡片。`,
      ALL_STORES_FULL: '所有卡片共用的保存空间已用完。请重置不再需要的卡片。',
      BROWSER_FULL: '浏览器的存储空间已满或已停用。关闭此页面后，更改将会丢失。',
      UNKNOWN_CHAT: '这个对话已不存在。',
    } as Record<string, string>,
  },
}

export function explainStatus({ unread, unsaved }: StoreStatus, language: Language): { title: string; text: string } | undefined {
  const words = WORDS[language]
  if (unread) return { title: words.unread, text: words.why[unread.code] ?? words.unreadWhy }
  return unsaved && { title: words.unsaved, text: words.why[unsaved.code] ?? words.otherwise }
}
