// $dsh/chat. The page answers it, since only the page can witness the reader's click.
import { defineCapability, pageCall } from '../define.ts'
import { declarations, teaching } from './teaching.ts'

export const chat = defineCapability({
  name: 'chat',
  title: { en: 'Send messages', zh: '发送消息' },
  hint: { en: 'Only after you click or type in the card.', zh: '仅在你点击卡片或按键之后。' },
  calls: {
    sendMessage: pageCall<{ text: string; data?: string }, null>({
      effect: 'write',
      subject: 'text',
      label: { en: 'Send', zh: '发送' },
      question: { en: 'This card wants to send a message in your name', zh: '这张卡片想以你的名义发送消息' },
    }),
    submit: pageCall<{ json: string }, null>({
      effect: 'write',
      subject: 'json',
      label: { en: 'Answer', zh: '回答' },
      question: { en: 'This form wants to answer in your name', zh: '这个表单想以你的名义回答' },
    }),
  },
  teaching,
  declarations,
})
