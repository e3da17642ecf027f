// The Export HTML button, and what it has to say under the card.
import * as Effect from 'effect/Effect'
import type { ReactNode } from 'react'
import type { Call } from '../../contract/call.ts'
import { ExportHtml } from '../../contract/calls/export.ts'
import { asFailure } from '../../contract/errors.ts'
import type { ExportedPath } from '../../contract/exported.ts'
import { createStore, type WritableStore } from '../../utils/store.ts'
import { feature, type Feature } from '../../services/Graph.ts'
import { Cards } from '../Cards.tsx'
import type { Card } from '../../engine/cards/card.ts'
import { isBreak } from '../../engine/transport/keepWatching.ts'
import type { CardProps } from '../chrome/extras.tsx'
import { onScreen } from '../chrome/onScreen.ts'
import { Caller } from '../Caller.ts'
import { onDemand } from '../onDemand.tsx'
import { Button, IconButton, ICONS } from '../ui/controls.tsx'
import { download } from '../ui/download.ts'
import { Action } from '../ui/Menu.tsx'
import { defineWords, useStore } from '../ui/words.ts'

const DOWNLOAD = 'M8 2v8M4.5 6.5 8 10l3.5-3.5M2.5 11v1a1.5 1.5 0 0 0 1.5 1.5h8a1.5 1.5 0 0 0 1.5-1.5v-1'

const useWords = defineWords({
  en: {
    export: 'Export HTML',
    withData: 'Export with my data',
    dismiss: 'Dismiss',
    working: 'Exporting…',
    dataLeftOut: 'Exported without the data that you entered.',
    unfinished: 'The card is not finished, so it cannot be exported.',
    broken: 'The card does not run, so it cannot be exported.',
    unreachable: 'Could not export, because dsh cannot be reached. Try again when it is back.',
    failed: 'Could not export.',
  },
  zh: {
    export: '导出 HTML',
    withData: '连同我的数据导出',
    dismiss: '关闭',
    working: '正在导出…',
    dataLeftOut: '已导出，不含你输入的数据。',
    unfinished: '卡片尚未完成，无法导出。',
    broken: '卡片无法运行，无法导出。',
    unreachable: '暂时连不上 dsh，无法导出。请在恢复连接后重试。',
    failed: '导出失败。',
  },
})

type Status =
  | { readonly says: 'working' | 'dataLeftOut' | 'unfinished' | 'broken' | 'unreachable' | 'failed'; readonly cause?: string }
  | { readonly says: 'choose'; readonly paths: readonly ExportedPath[] }
  | undefined

/** What goes along: the values that the reader entered, and these paths. `ask` is none, unless the card has read files. */
type Data = readonly ExportedPath[] | 'none' | 'ask'

const FileChoice = onDemand(async () => (await import('./FileChoice.tsx')).FileChoice)

const statuses = new WeakMap<Card, WritableStore<Status>>()

function statusOf(card: Card): WritableStore<Status> {
  if (!statuses.has(card)) {
    const status = createStore<Status>(undefined)
    card.source.subscribe(() => status.get()?.says !== 'working' && status.set(undefined))
    statuses.set(card, status)
  }
  return statuses.get(card)!
}

async function exportCard(call: Call, card: Card, data: Data): Promise<void> {
  const status = statusOf(card)
  const shown = onScreen(card)
  const given = shown.source.get()
  // An earlier version is whole. It runs as unfinished only so that it cannot act.
  const source = given && shown !== card ? { ...given, phase: 'complete' as const } : given
  const { fault, painted } = shown.view.get()
  if (status.get()?.says === 'working') return
  if (source?.phase !== 'complete') return status.set({ says: 'unfinished' })
  // A card that shows, and failed in a handler or a promise, is still worth having.
  if (fault && (!painted || fault.kind === 'module' || fault.kind === 'render')) return status.set({ says: 'broken' })
  const stored = shown.stored.values()
  status.set({ says: 'working' })
  try {
    const files = shown.activity.paths.size > 0 ? await import('./files.ts') : undefined
    const paths = files && data === 'ask' ? await files.listPaths(call, shown) : []
    if (paths.some(({ is }) => is !== 'missing')) return status.set({ says: 'choose', paths })
    const withData = typeof data !== 'string'
    const { name, html } = await call(ExportHtml, { source, stored: withData ? stored : [] })
    const parts = files && withData ? await files.embed(call, shown, html, data) : [html]
    download(name, new Blob(parts, { type: 'text/html' }))
    status.set(data === 'ask' && stored.length > 0 ? { says: 'dataLeftOut' } : undefined)
  } catch (error) {
    status.set(isBreak(error) ? { says: 'unreachable' } : { says: 'failed', cause: asFailure(error).message })
  }
}

const exportButton = feature({
  name: 'Export HTML',
  needs: [Cards, Caller],
  start: Effect.gen(function* () {
    const cards = yield* Cards
    const { call } = yield* Caller

    function ExportButton({ card }: CardProps): ReactNode {
      return <Action label={useWords().export} path={DOWNLOAD} onClick={() => void exportCard(call, card, 'ask')} />
    }

    function ExportStatus({ card }: CardProps): ReactNode {
      const words = useWords()
      const status = useStore(statusOf(card))
      if (!status) return null
      if (status.says === 'choose')
        return (
          <FileChoice
            paths={status.paths}
            hasValues={onScreen(card).stored.values().length > 0}
            onExport={chosen => void exportCard(call, card, chosen ?? 'none')}
            onCancel={() => statusOf(card).set(undefined)}
          />
        )
      const { says, cause } = status
      return (
        <div className="lui-row lui-quiet" role={says === 'working' || says === 'dataLeftOut' ? 'status' : 'alert'}>
          <span className="lui-grow">
            {words[says]} {cause}
          </span>
          {says === 'dataLeftOut' && <Button onClick={() => void exportCard(call, card, [])}>{words.withData}</Button>}
          {says !== 'working' && (
            <IconButton label={words.dismiss} path={ICONS.close} onClick={() => statusOf(card).set(undefined)} />
          )}
        </div>
      )
    }

    yield* cards.extend({ id: 'export', place: 'menu', Component: ExportButton })
    yield* cards.extend({ id: 'export-status', place: 'below', Component: ExportStatus })
  }),
})

export const features: readonly Feature[] = [exportButton]
