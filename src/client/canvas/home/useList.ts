// Keeps the list of canvases current while it is on screen. It asks for a page of rows at a time.
import { useCallback, useEffect, useState } from 'react'
import { type CanvasList, ListCanvases } from '../../../contract/calls/home.ts'
import { usePanels } from '../panels.ts'

const REFRESH_MS = 3000
const PAGE = 30

export interface Listing {
  /** The last list that arrived, which may be for an earlier query. */
  readonly list?: CanvasList
  /** When that list was asked for, by `performance.now()`. It may lack what has happened since. */
  readonly askedAt: number
  readonly failure?: Error
  readonly refresh: () => void
  readonly showMore: () => void
}

export function useList(chat: string, query: string): Listing {
  const { call } = usePanels()
  const [answer, setAnswer] = useState<Pick<Listing, 'list' | 'askedAt' | 'failure'>>({ askedAt: 0 })
  const [pages, setPages] = useState({ query, count: 1 })
  const [refreshes, setRefreshes] = useState(0)
  const count = pages.query === query ? pages.count : 1

  useEffect(() => {
    const stop = new AbortController()
    let timer: ReturnType<typeof setTimeout>
    async function load(): Promise<void> {
      const askedAt = performance.now()
      const next = await call(ListCanvases, { chat, query, limit: count * PAGE }, { signal: stop.signal }).then(
        list => ({ list, askedAt, failure: undefined }),
        (failure: Error) => ({ failure }),
      )
      if (stop.signal.aborted) return
      setAnswer(before => ({ ...before, ...next }))
      timer = setTimeout(load, REFRESH_MS)
    }
    void load()
    return () => {
      stop.abort()
      clearTimeout(timer)
    }
  }, [call, chat, query, count, refreshes])

  return {
    ...answer,
    refresh: useCallback(() => setRefreshes(before => before + 1), []),
    showMore: useCallback(() => setPages({ query, count: count + 1 }), [query, count]),
  }
}
