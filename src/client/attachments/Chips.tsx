// The chips of one chat, each with a button that removes it.
import type { ReactNode } from 'react'
import type { Call } from '../../contract/call.ts'
import { type Chip, RemoveChip } from '../../contract/calls/attachments.ts'
import { POINTER } from '../inspection/state.ts'
import { Icon, IconButton, ICONS } from '../ui/controls.tsx'
import { defineWords } from '../ui/words.ts'
import css from './chips.css'

export const DATA_ICON = 'M2.5 3.5h11v9h-11zM2.5 6.5h11M6.5 3.5v9'
const KINDS: Readonly<Record<Chip['kind'], string>> = { element: POINTER, data: DATA_ICON }

const useWords = defineWords({
  en: { list: 'Goes with your next message', remove: (label: string) => `Remove ${label}` },
  zh: { list: '随你的下一条消息发送', remove: label => `移除 ${label}` },
})

interface Props {
  readonly call: Call
  readonly chat: string
  readonly chips: readonly Chip[]
}

export function Chips({ call, chat, chips }: Props): ReactNode {
  const words = useWords()
  // A chip that could not be removed stays, which says so.
  const remove = (key: string): void => void call(RemoveChip, { chat, key }).catch(() => {})
  return (
    <div className="lui-chips">
      <style>{css}</style>
      <ul aria-label={words.list}>
        {chips.map(({ key, kind, label }) => (
          <li key={key} className="lui-chip" title={`${words.list}: ${label}`}>
            <Icon path={KINDS[kind]} />
            <span>{label}</span>
            <IconButton label={words.remove(label)} path={ICONS.close} onClick={() => remove(key)} />
          </li>
        ))}
      </ul>
    </div>
  )
}
