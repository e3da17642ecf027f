// The names of the two actions. What they say once they are used is with their own code.
import { defineWords } from '../ui/words.ts'

export const useWords = defineWords({
  en: { point: 'Point', savePng: 'Save PNG' },
  zh: { point: '指向', savePng: '保存为 PNG' },
})
