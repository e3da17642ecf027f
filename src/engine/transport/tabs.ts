// Counts this browser's tabs of the host. They share six connections to it, whether or not they show a card.

interface Announcement {
  readonly tab: number
  readonly says: 'opened' | 'here' | 'closed'
}

/** The count includes this tab. A tab that crashes stays in it, which only makes the others poll more sparingly. */
export function countTabs(until: AbortSignal): () => number {
  const channel = new BroadcastChannel('dsh-live-ui:tabs')
  const tab = Math.random()
  const others = new Set<number>()
  const announce = (says: Announcement['says']): void => channel.postMessage({ tab, says })

  channel.onmessage = ({ data }: MessageEvent<Announcement>) => {
    if (data.says === 'closed') others.delete(data.tab)
    else others.add(data.tab)
    if (data.says === 'opened') announce('here')
  }
  announce('opened')
  globalThis.addEventListener?.('pagehide', () => announce('closed'), { signal: until })
  globalThis.addEventListener?.('pageshow', () => announce('opened'), { signal: until })
  until.addEventListener('abort', () => {
    announce('closed')
    channel.close()
  })
  return () => others.size + 1
}
