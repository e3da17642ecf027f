// Draws one reply with its cards.
import { type ReactNode, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import { Boundary } from '../../layers/Boundary.ts'
import type { Block, ReplyProps } from '../../services/page/Slots.ts'
import { withCardHost } from '../cardHost.tsx'
import { partsOf } from './parts.ts'

const CardPart = withCardHost(async () => (await import('./CardPart.tsx')).CardPart)

const contentOf = (block: Block | undefined): unknown => (block?.kind === 'text' ? block.text : block?.block)

/** Keeps the same array while its content is the same, so that the host does not draw finished prose again with each chunk. */
function RunPart({
  Run,
  blocks,
  last,
}: Pick<ReplyProps, 'Run'> & { readonly blocks: readonly Block[]; readonly last: boolean }): ReactNode {
  const [kept, keep] = useState(blocks)
  if (blocks.length !== kept.length || blocks.some((block, at) => contentOf(block) !== contentOf(kept[at]))) keep(blocks)
  return <Run blocks={kept} last={last} />
}

export function ReplyView({ call, reply, Run, children }: ReplyProps & { readonly call: Call }): ReactNode {
  const parts = partsOf(reply)
  if (!parts) return children
  return (
    <div className="lui-reply">
      {parts.map((part, at) => {
        if (part.kind === 'run') return <RunPart key={at} Run={Run} blocks={part.blocks} last={at === parts.length - 1} />
        return (
          <Boundary key={`${part.kind}${part.index}`} fallback={<pre className="lui-code">{part.source}</pre>}>
            <CardPart call={call} reply={reply} part={part} />
          </Boundary>
        )
      })}
    </div>
  )
}
