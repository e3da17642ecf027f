// The one line that stands for a card which a repair has replaced.
import { type ReactNode, useLayoutEffect, useState, useSyncExternalStore } from 'react'
import type { Call } from '../../contract/call.ts'
import { nameOfCard, WatchReplaced } from '../../contract/calls/repair.ts'
import { createStore, type Store } from '../../utils/store.ts'
import type { CardProps } from '../chrome/extras.tsx'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { Icon } from '../ui/controls.tsx'
import { useWords } from './words.ts'

type Names = Store<readonly string[]>

/** One watch for each chat, open while any of its cards listens. What it last heard is kept, so a chat comes back already folded. */
export function watchReplaced(call: Call): (chat: string) => Names {
  const chats = new Map<string, Names>()

  function open(chat: string): Names {
    const names = createStore<readonly string[]>([])
    let listeners = 0
    let stop: (() => void) | undefined
    return {
      get: names.get,
      subscribe(listener) {
        if (listeners++ === 0) stop = keepWatching(call, WatchReplaced, { chat }, { onPiece: names.set })
        const leave = names.subscribe(listener)
        return () => {
          leave()
          if (--listeners === 0) stop?.()
        }
      },
    }
  }

  return chat => chats.get(chat) ?? chats.set(chat, open(chat)).get(chat)!
}

export function Replaced({ card, names }: CardProps & { readonly names: Names }): ReactNode {
  const words = useWords()
  const { place } = card.spec
  const replaced = useSyncExternalStore(names.subscribe, () => place !== undefined && names.get().includes(nameOfCard(place)))
  const [opened, setOpened] = useState(false)

  useLayoutEffect(() => {
    card.collapsed.set(replaced && !opened)
    return () => card.collapsed.set(false)
  }, [card, replaced, opened])

  if (!replaced) return null
  return (
    <button type="button" className="lui-replaced lui-quiet" aria-expanded={opened} onClick={() => setOpened(!opened)}>
      <Icon path={opened ? 'm4 6 4 4 4-4' : 'm6 4 4 4-4 4'} />
      {words.replaced}
    </button>
  )
}
