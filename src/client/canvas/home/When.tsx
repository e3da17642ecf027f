// A time in the past, as people say it: "3 hours ago". The exact time is its tooltip.
import type { ReactNode } from 'react'
import { language } from '../../ui/words.ts'
import { formatTime } from '../pieces.tsx'
import { useWords } from './words.ts'

const MINUTES_IN = { year: 525_600, month: 43_200, week: 10_080, day: 1440, hour: 60, minute: 1 } as const

interface Props {
  readonly at: number
  readonly now: number
  readonly say: (when: string) => string
}

export function When({ at, now, say }: Props): ReactNode {
  const { justNow } = useWords()
  const minutes = (now - at) / 60_000
  const unit = (Object.keys(MINUTES_IN) as (keyof typeof MINUTES_IN)[]).find(name => minutes >= MINUTES_IN[name])
  const ago = unit && new Intl.RelativeTimeFormat(language.get()).format(-Math.floor(minutes / MINUTES_IN[unit]), unit)
  return (
    <time dateTime={new Date(at).toISOString()} title={formatTime(at)}>
      {say(ago ?? justNow)}
    </time>
  )
}
