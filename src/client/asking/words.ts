import { kilobytes } from '../../utils/cardData.ts'
import { defineWords, language } from '../ui/words.ts'

export const useWords = defineWords({
  en: {
    form: 'Question from the model',
    waiting: 'Waiting for your answer',
    skip: 'Skip',
    submitted: 'Your answer was sent',
    skipped: 'You skipped this question',
    broken: 'This form did not work, and the model was told why',
    stopped: 'This question ended without an answer',
    showForm: 'Show form',
    hideForm: 'Hide form',
    yes: 'Yes',
    no: 'No',
    sent: 'Sent to the chat',
    queued: 'Queued. It is sent when the model has finished',
    withdrawn: 'Taken out of the queue, and not sent',
    failed: 'Not sent',
    dismiss: 'Dismiss',
  },
  zh: {
    form: '模型的提问',
    waiting: '等待你的回答',
    skip: '跳过',
    submitted: '你的回答已发送',
    skipped: '你跳过了这个问题',
    broken: '这个表单无法运行，已把原因告诉模型',
    stopped: '这个问题已结束，没有得到回答',
    showForm: '显示表单',
    hideForm: '隐藏表单',
    yes: '是',
    no: '否',
    sent: '已发送到对话',
    queued: '已排队，模型结束后发送',
    withdrawn: '已移出队列，未发送',
    failed: '未发送',
    dismiss: '关闭',
  },
})

/** What a chip says of a message's data: "Data: 400 items, 12 KB". */
export function dataLabel(json: string): string {
  const value: unknown = JSON.parse(json)
  const count = Array.isArray(value) ? value.length : undefined
  const size = `${kilobytes(json)} KB`
  if (language.get() === 'zh') return `数据：${count === undefined ? '' : `${count} 项，`}${size}`
  return `Data: ${count === undefined ? '' : `${count} ${count === 1 ? 'item' : 'items'}, `}${size}`
}
