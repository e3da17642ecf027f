// Saves a card as a PNG, and says so under it for as long as that takes.
import { type ReactNode, useEffect, useState } from 'react'
import type { Card } from '../../engine/cards/card.ts'
import { pictureOf } from '../../engine/inspection/picture.ts'
import { onScreen } from '../chrome/onScreen.ts'
import { IconButton, ICONS } from '../ui/controls.tsx'
import { download } from '../ui/download.ts'
import { defineWords } from '../ui/words.ts'
import { type CardRequest, saving } from './state.ts'

const useWords = defineWords({
  en: { working: 'Saving the picture…', failed: 'The picture could not be made.', dismiss: 'Dismiss' },
  zh: { working: '正在保存图片…', failed: '未能生成图片。', dismiss: '关闭' },
})

/** A canvas's id, or the name of the card's root component. */
function nameOf({ spec, source }: Card): string {
  const { files, entry } = source.get()!
  return spec.canvas ?? /export\s+default\s+(?:function\s+)?(\p{Lu}[\p{L}\p{N}_]*)/u.exec(files[entry]!)?.[1] ?? 'card'
}

export function SavingPng({ request }: { readonly request: CardRequest }): ReactNode {
  const words = useWords()
  const [failure, setFailure] = useState<{ readonly of: CardRequest; readonly cause: string }>()

  useEffect(() => {
    const end = (): void => void (saving.get() === request && saving.set(undefined))
    pictureOf(onScreen(request.card)).then(
      picture => {
        download(`${nameOf(request.card)}.png`, picture)
        end()
      },
      (error: Error) => setFailure({ of: request, cause: error.message }),
    )
    return end
  }, [request])

  const failed = failure?.of === request
  return (
    <div className="lui-row lui-quiet" role={failed ? 'alert' : 'status'}>
      <span className="lui-grow">{failed ? `${words.failed} ${failure.cause}` : words.working}</span>
      {failed && <IconButton label={words.dismiss} path={ICONS.close} onClick={() => saving.set(undefined)} />}
    </div>
  )
}
