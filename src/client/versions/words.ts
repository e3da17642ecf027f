// What the reader is told about a card's versions.
import { defineWords } from '../ui/words.ts'

const en = {
  changing: (name = 'the card') => `Changing ${name}…`,
  changed: (name: string, number: number) => `Changed ${name} · version ${number}`,
  stopped: (name = 'the card') => `This change was not finished, so ${name} is as it was.`,
  failed: (name = 'the card') => `This change could not be made, so ${name} is as it was.`,
  noCard: 'This change could not be made: its card is not in this chat.',
  earlier: (name: string, number: number) => `${name} · version ${number}. A new version is below.`,
  rewriting: (lines: number) => `Writing the next version… ${lines} ${lines === 1 ? 'line' : 'lines'}`,
  versions: 'Versions',
  version: (number: number, newest: number) => `Version ${number} of ${newest}`,
  current: 'current',
  preview: 'preview',
  older: 'Previous version',
  newer: 'Next version',
  changes: 'Changes in this version',
  noChanges: 'The source is the same as in the version before.',
  line: (number: number) => `Line ${number}`,
}

export const useWords = defineWords({
  en,
  zh: {
    changing: (name = '卡片') => `正在修改 ${name}…`,
    changed: (name, number) => `已修改 ${name} · 版本 ${number}`,
    stopped: (name = '卡片') => `这次修改没有写完，${name} 保持原样。`,
    failed: (name = '卡片') => `这次修改未能应用，${name} 保持原样。`,
    noCard: '这次修改未能应用：对话中没有这张卡片。',
    earlier: (name, number) => `${name} · 版本 ${number}。新版本在下方。`,
    rewriting: lines => `正在编写下一个版本… ${lines} 行`,
    versions: '版本',
    version: (number, newest) => `版本 ${number} / ${newest}`,
    current: '当前',
    preview: '预览',
    older: '上一个版本',
    newer: '下一个版本',
    changes: '此版本的更改',
    noChanges: '源码与上一个版本相同。',
    line: number => `第 ${number} 行`,
  },
})
