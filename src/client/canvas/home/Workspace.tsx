// The canvases of the chat's workspace, then the files that cannot be canvases, then the deleted ones.
import { type ReactNode, useEffect, useRef } from 'react'
import { useWords as useCardWords } from '../../chrome/words.ts'
import { Button } from '../../ui/controls.tsx'
import { Note, Problem } from '../pieces.tsx'
import { useWords as usePanelWords } from '../words.ts'
import type { HomeProps } from './props.ts'
import { CanvasRow, DeletedRow, MisnamedRow } from './rows.tsx'
import type { Actions } from './useActions.tsx'
import type { Listing } from './useList.ts'
import { useWords } from './words.ts'

/** Presses itself when it scrolls into view. */
function More({ count, showMore }: { readonly count: number; readonly showMore: () => void }): ReactNode {
  const holder = useRef<HTMLDivElement>(null)
  const latest = useRef(showMore)
  useEffect(() => void (latest.current = showMore))
  useEffect(() => {
    const sight = new IntersectionObserver(entries => entries.at(-1)?.isIntersecting && latest.current())
    sight.observe(holder.current!)
    return () => sight.disconnect()
  }, [])
  return (
    <div ref={holder} className="lui-home-more">
      <Button onClick={showMore}>{useWords().more(count)}</Button>
    </div>
  )
}

interface Props {
  readonly home: HomeProps
  readonly listing: Listing
  readonly actions: Actions
  readonly isSearching: boolean
}

export function Workspace({ home, listing: { list, failure, showMore }, actions, isSearching }: Props): ReactNode {
  const words = useWords()
  const { all } = usePanelWords()
  const { loading } = useCardWords()
  if (!list) return failure ? <Problem text={failure.message} /> : <Note>{loading}</Note>
  const { canvases, total, misnamed, deleted, now } = list

  return (
    <>
      <Problem text={failure?.message} />
      {total === 0 ? (
        <Note>{isSearching ? words.noMatch : words.empty}</Note>
      ) : (
        <ul className="lui-home-list" aria-label={all}>
          {canvases.map(canvas => (
            <CanvasRow key={canvas.id} canvas={canvas} now={now} home={home} actions={actions} />
          ))}
        </ul>
      )}
      {total > canvases.length && <More count={total - canvases.length} showMore={showMore} />}
      {misnamed.length > 0 && (
        <div>
          <h3 className="lui-quiet">{words.misnamed}</h3>
          <ul className="lui-home-list" aria-label={words.misnamed}>
            {misnamed.map(name => (
              <MisnamedRow key={name} name={name} actions={actions} />
            ))}
          </ul>
        </div>
      )}
      {deleted.length > 0 && (
        <details>
          <summary className="lui-quiet">{words.deleted(deleted.length)}</summary>
          <ul className="lui-home-list">
            {deleted.map(canvas => (
              <DeletedRow key={canvas.token} deleted={canvas} now={now} actions={actions} />
            ))}
          </ul>
        </details>
      )}
    </>
  )
}
