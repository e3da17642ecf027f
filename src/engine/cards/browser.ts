// The oldest browsers that can run a card. Older ones lack `URL.parse`, or the relative colours of our styles.
import { failed } from '../../contract/errors.ts'
import type { Language } from '../../contract/theme.ts'

const OLDEST = 'Chrome 126, Edge 126, Firefox 128, Safari 18'

export function requireRecentBrowser(language: Language): void {
  if ('parse' in URL && CSS.supports('color', 'rgb(from red r g b)')) return
  throw failed(
    'OLD_BROWSER',
    language === 'zh'
      ? `浏览器版本太旧。卡片至少需要：${OLDEST}。`
      : `This browser is too old. Cards need at least one of: ${OLDEST}.`,
  )
}
