// The rows of the list: a canvas, a file that cannot be one, and a deleted canvas.
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import type { DeletedCanvas, ListedCanvas } from '../../../contract/calls/home.ts'
import { entryOf } from '../../../contract/canvas.ts'
import { RowSharing } from '../../sharing/inHome.tsx'
import { Button, IconButton, ICONS } from '../../ui/controls.tsx'
import { Action, Menu } from '../../ui/Menu.tsx'
import { CANVAS_ICONS } from '../pieces.tsx'
import { Picture } from './Picture.tsx'
import type { HomeProps } from './props.ts'
import { RenameForm } from './RenameForm.tsx'
import type { Actions } from './useActions.tsx'
import { When } from './When.tsx'
import { useWords } from './words.ts'

const PIN = 'M5.5 2h5M6.3 2v4L4 9.5h8L9.7 6V2M8 9.5V14'
const PENCIL = 'm10.5 2.8 2.7 2.7-7.7 7.7-3.2.5.5-3.2zM9 4.3 11.7 7'

interface Props {
  readonly actions: Actions
}

/** The form while the row is being renamed. `wasCancelled` tells the row to take the focus back. */
function useRenaming(name: string, actions: Actions): { form: ReactNode; begin: () => void; wasCancelled: boolean } {
  const [stage, setStage] = useState<'asking' | 'cancelled'>()
  return {
    form: stage === 'asking' && (
      <RenameForm name={name} rename={to => actions.rename(name, to)} cancel={() => setStage('cancelled')} />
    ),
    begin: () => setStage('asking'),
    wasCancelled: stage === 'cancelled',
  }
}

interface CanvasProps extends Props {
  readonly canvas: ListedCanvas
  readonly now: number
  readonly home: HomeProps
}

export function CanvasRow({ canvas, now, home, actions }: CanvasProps): ReactNode {
  const words = useWords()
  const { id, title = id, usedAt, changedAt, pinned, picture } = canvas
  const { form, begin, wasCancelled } = useRenaming(id, actions)

  function onKeyDown({ key, repeat }: KeyboardEvent): void {
    if (key === 'F2') begin()
    if (key === 'Delete' && !repeat) actions.remove(id)
  }

  if (form) return <li className="lui-home-row">{form}</li>
  return (
    <li className="lui-home-row">
      <button
        type="button"
        className="lui-home-open"
        data-id={id}
        autoFocus={wasCancelled}
        onClick={() => home.open(id)}
        onKeyDown={onKeyDown}
      >
        <Picture chat={home.chat} id={id} stamp={picture} />
        <span className="lui-home-text">
          <strong>{title}</strong> {title !== id && <span className="lui-quiet">{id}</span>}{' '}
          <span className="lui-quiet">
            <When at={usedAt ?? changedAt} now={now} say={usedAt === undefined ? words.changed : words.used} />
          </span>
        </span>
      </button>
      <IconButton label={words.pin} path={PIN} data-pin aria-pressed={pinned} onClick={() => actions.pin(id, !pinned)} />
      <Menu label={words.menu}>
        <Action label={words.rename} path={PENCIL} onClick={begin} />
        <Action label={words.duplicate} path={ICONS.copy} onClick={() => actions.duplicate(id)} />
        <RowSharing {...home} id={id} title={title} />
        <Action label={words.delete} path={CANVAS_ICONS.bin} onClick={() => actions.remove(id)} />
      </Menu>
    </li>
  )
}

export function MisnamedRow({ name, actions }: Props & { readonly name: string }): ReactNode {
  const words = useWords()
  const { form, begin, wasCancelled } = useRenaming(name, actions)
  if (form) return <li className="lui-home-row">{form}</li>
  return (
    <li className="lui-home-row lui-home-aside">
      <span className="lui-home-text">
        <strong>{entryOf(name)}</strong> <small className="lui-quiet">{words.whyNot(name)}</small>
      </span>
      <Button autoFocus={wasCancelled} onClick={begin}>
        {words.rename}
      </Button>
    </li>
  )
}

export function DeletedRow({
  deleted,
  now,
  actions,
}: Props & { readonly deleted: DeletedCanvas; readonly now: number }): ReactNode {
  const words = useWords()
  return (
    <li className="lui-home-row lui-home-aside">
      <span className="lui-home-text">
        <strong>{deleted.id}</strong>{' '}
        <span className="lui-quiet">
          <When at={deleted.deletedAt} now={now} say={words.deletedAt} />
        </span>
      </span>
      <Button onClick={() => actions.restore(deleted)}>{words.restore}</Button>
      <IconButton label={words.purge} path={CANVAS_ICONS.bin} onClick={() => actions.purge(deleted)} />
    </li>
  )
}
