// Opens a card's link. If it does not, or cannot tell whether it did, a line under the card says so and shows the address.
import type { FromFrame } from '../../contract/bridge.ts'
import { denied } from '../../contract/errors.ts'
import type { RequestContext } from './requests.ts'

type Open = Extract<FromFrame, { type: 'open' }>

const OPEN = { kind: 'open', effect: 'write', label: { en: 'Open', zh: '打开' } } as const
const MOST_SHOWN = 200

const REASONS = {
  NO_GESTURE: { en: 'This needs a click or key press in the card.', zh: '需要先在卡片中点击或按键。' },
  RATE_LIMITED: { en: 'Too many for one click or key press.', zh: '一次操作打开的链接太多。' },
  NAVIGATION: { en: 'A card cannot go to another page.', zh: '卡片不能跳转到其他页面。' },
  INVALID_ARGUMENT: { en: 'Only web, mail and phone links open.', zh: '只能打开网页、邮件和电话链接。' },
  OWN_HOST: { en: 'It would carry your dsh login.', zh: '它会带上你的 dsh 登录状态。' },
}
const NOT_OPENED = { en: 'Not opened:', zh: '未打开：' }
const HANDED_ON = { en: 'If no app opens, the address is', zh: '如果没有应用打开，地址是' }

const isWeb = (url: URL): boolean => /^https?:$/.test(url.protocol)
const nameOf = ({ hostname }: { readonly hostname: string }): string => hostname.replace(/\.$/, '')

async function refusalOf(
  { sandbox, authority }: RequestContext,
  { url: address, inPlace }: Open,
): Promise<keyof typeof REASONS | undefined> {
  const url = URL.parse(address)
  if (inPlace) return 'NAVIGATION'
  if (!url || !(isWeb(url) || /^(?:mailto|tel|sms):$/.test(url.protocol))) return 'INVALID_ARGUMENT'
  // Cookies ignore ports, so a server on any port of the host's name would be sent the reader's login.
  if (isWeb(url) && nameOf(url) === nameOf(location)) return 'OWN_HOST'
  if (!(await sandbox.hasGesture())) return 'NO_GESTURE'
  return authority.takeGesture() ? undefined : 'RATE_LIMITED'
}

export async function openLink(context: RequestContext, message: Open): Promise<void> {
  const { authority, activity } = context
  if (!authority.takeCall()) return
  const language = context.language.get()
  const progress = activity.begin(OPEN, message.url)
  const shown = message.url.slice(0, MOST_SHOWN)
  const refusal = await refusalOf(context, message)
  if (refusal) {
    activity.notice.set(`${NOT_OPENED[language]} ${shown} · ${REASONS[refusal][language]}`)
    return progress(denied(refusal, REASONS[refusal][language]))
  }
  const url = new URL(message.url)
  window.open(url, '_blank', 'noopener,noreferrer')
  // A browser does not say whether the machine has a mail or phone app.
  activity.notice.set(isWeb(url) ? undefined : `${HANDED_ON[language]} ${shown.split('?')[0]}`)
  progress('done')
}
