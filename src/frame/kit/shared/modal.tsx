// What dialogs, sheets and drawers have in common.
import { Close } from '@radix-ui/react-dialog'
import type { ReactNode } from 'react'
import { css, entering, FADE_IN, FLOATING, FOCUS_RING, onTouch } from './css.ts'
import { Icon } from './Icon.tsx'
import { say } from './part.tsx'

css(`
.kit-dialog-overlay { position: fixed; inset: 0; z-index: 50; background-color: var(--dsw-alias-bg-mask-1); ${FADE_IN} }
.kit-dialog-content {
  ${FLOATING} position: fixed; top: 50%; left: 50%; translate: -50% -50%; display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px;
  width: calc(100% - 32px); max-width: 28rem; max-height: calc(100% - 32px); padding: 20px; border-radius: var(--dsw-radius-xl); overflow-y: auto;
  ${entering('--live-enter-opacity: 0; --live-enter-scale: 0.97')}
}
.kit-dialog-header { display: flex; flex-direction: column; gap: 4px; padding-inline-end: 24px }
.kit-dialog-footer { display: flex; flex-wrap: wrap; justify-content: flex-end; gap: 8px }
.kit-dialog-title { font-size: 1rem; font-weight: 500; line-height: 1.5 }
.kit-dialog-description { color: var(--color-muted); font-size: 0.875rem }
.kit-dialog-close {
  position: absolute; top: 16px; inset-inline-end: 14px; padding: 6px; border-radius: var(--dsw-radius-sm); color: var(--color-muted); ${FOCUS_RING}
  ${onTouch('top: 10px; inset-inline-end: 8px; padding: 12px')}
  &:where(:hover) { background-color: var(--color-hover) }
}
`)

export const CloseButton = (): ReactNode => (
  <Close className="kit-dialog-close" aria-label={say('Close', '关闭')}>
    <Icon name="close" />
  </Close>
)
