// What the dev page says. Findings and faults come in English.
import type { Language } from '../../contract/theme.ts'

const EN = {
  width: 'Width',
  full: 'Full',
  theme: 'Theme',
  light: 'Light',
  dark: 'Dark',
  replay: 'Replay',
  pause: 'Pause',
  written: 'How much is written',
  speed: 'Speed',
  perSecond: (characters: number): string => `${characters} characters a second`,
  reset: 'Reset',
  clean: 'No findings.',
  sent: 'Would send to the chat:',
  gone: 'The dev command has stopped, so saves are not shown. Start it again, and open the address that it prints.',
  noHost: (call: string): string => `${call} needs dsh, and the dev preview runs without it.`,
  noFiles: 'Start dev with --workspace to let the card read files.',
}

const ZH: typeof EN = {
  width: '宽度',
  full: '全宽',
  theme: '主题',
  light: '浅色',
  dark: '深色',
  replay: '回放',
  pause: '暂停',
  written: '已写出的部分',
  speed: '速度',
  perSecond: characters => `每秒 ${characters} 个字符`,
  reset: '重置',
  clean: '未发现问题。',
  sent: '将发送到对话：',
  gone: 'dev 命令已停止，保存后不再更新。请重新启动，并打开它输出的地址。',
  noHost: call => `${call} 需要 dsh，而 dev 预览不依赖 dsh 运行。`,
  noFiles: '用 --workspace 启动 dev，卡片即可读取文件。',
}

export const LANGUAGE: Language = navigator.language.startsWith('zh') ? 'zh' : 'en'
export const words: typeof EN = LANGUAGE === 'zh' ? ZH : EN
