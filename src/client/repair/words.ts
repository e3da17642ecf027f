// What the reader is told about repairs.
import { defineWords } from '../ui/words.ts'

export const useWords = defineWords({
  en: {
    fix: 'Fix',
    waiting: 'The model will be asked to repair this.',
    repairing: 'The model is repairing this…',
    notSent: (cause: string) => `Could not ask the model: ${cause}`,
  },
  zh: {
    fix: '修复',
    waiting: '即将请模型修复。',
    repairing: '模型正在修复…',
    notSent: cause => `无法请求模型：${cause}`,
  },
})
