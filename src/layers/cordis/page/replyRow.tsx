// Reads the host's assistant row as a Reply, and lets parts of it be drawn by the host's own component.
import { type ComponentType, createContext, type ReactNode, useContext, useMemo, useSyncExternalStore } from 'react'
import type { Phase } from '../../../contract/source.ts'
import type { Store } from '../../../utils/store.ts'
import type { Block, Reply, ReplyProps } from '../../../services/page/Slots.ts'
import { Boundary } from '../../Boundary.ts'
import { ReplyContext } from '../../ReplyContext.ts'

interface HostBlock {
  readonly kind: string
  readonly text?: string
}

export interface RowProps {
  readonly sessionId: string
  /** On hosts that draw a row twice: once for its reasoning, once for the rest. */
  readonly groupPart?: 'reasoning' | 'response'
  readonly useTurnData?: (key: string) => unknown
  readonly turnProcess?: {
    readonly foldable: boolean
    readonly spec: { readonly answerStep: number | null }
    setOpen(open: boolean): void
  }
  readonly node: {
    readonly location?: {
      readonly turn?: {
        readonly status: string
        readonly steps: readonly { readonly step: number }[]
        readonly end?: { readonly data: { readonly reason: { readonly kind: string } } }
      }
    }
    readonly data: {
      readonly status: 'running' | 'settled' | 'interrupted'
      readonly turn: number
      readonly step: number
      readonly time?: number
      readonly blocks: readonly HostBlock[]
    }
  }
}

/** A reply that ran out of tokens settles like any other; only the end of its turn tells. */
function phaseOf({ data, location }: RowProps['node']): Phase {
  if (data.status !== 'settled') return data.status === 'running' ? 'streaming' : 'unfinished'
  const turn = location?.turn
  if (!turn || turn.steps.some(({ step }) => step > data.step)) return 'complete'
  if (turn.status === 'open') return 'streaming'
  return turn.end?.data.reason.kind === 'max-tokens' ? 'unfinished' : 'complete'
}

function replyOf({ sessionId, node, turnProcess, groupPart }: RowProps): Reply {
  const { turn, step } = node.data
  const blocks = node.data.blocks
    .filter(block => groupPart === undefined || block.kind !== 'reasoning')
    .map((block): Block => (block.kind === 'text' ? { kind: 'text', text: block.text ?? '' } : { kind: 'other', block }))
  // The host keeps a turn open for one answer only, so a later answer folds it again.
  const folds = turnProcess?.foldable && node.location?.turn?.status === 'closed' && turnProcess.spec.answerStep !== step
  const fold = folds ? { key: turnProcess.spec.answerStep ?? 0, open: () => turnProcess.setOpen(true) } : undefined
  const finishedAt = node.data.status === 'running' ? undefined : node.data.time
  const turnIsOpen = node.location?.turn?.status === 'open'
  return { chat: sessionId, turn, step, phase: phaseOf(node), finishedAt, turnIsOpen, blocks, fold }
}

export const InWrappedRow = createContext(false)

const RowContext = createContext<{ readonly Host: ComponentType<RowProps>; readonly props: RowProps } | undefined>(undefined)

const Run: ReplyProps['Run'] = ({ blocks, last }) => {
  const { Host, props } = useContext(RowContext)!
  const hostBlocks = useMemo(() => blocks.map(block => (block.kind === 'text' ? block : (block.block as HostBlock))), [blocks])
  const { data } = props.node
  return (
    <Host {...props} node={{ ...props.node, data: { ...data, blocks: hostBlocks, status: last ? data.status : 'settled' } }} />
  )
}

/** While `drawer` is empty the wrapper is only the host's component, so it may stay under another plugin's wrapper. */
export function wrapRow(
  Host: ComponentType<RowProps>,
  drawer: Store<ComponentType<ReplyProps> | undefined>,
): ComponentType<RowProps> {
  function Drawn({ Draw, props }: { readonly Draw: ComponentType<ReplyProps>; readonly props: RowProps }): ReactNode {
    // Renders again when the turn ends.
    props.useTurnData?.('turn-tail')
    const reply = replyOf(props)
    return (
      <RowContext.Provider value={{ Host, props }}>
        <ReplyContext.Provider value={reply}>
          <Draw reply={reply} Run={Run}>
            <Host {...props} />
          </Draw>
        </ReplyContext.Provider>
      </RowContext.Provider>
    )
  }

  return function LiveRow(props: RowProps): ReactNode {
    const Draw = useSyncExternalStore(drawer.subscribe, drawer.get)
    const plain = <Host {...props} />
    return (
      <InWrappedRow.Provider value>
        {!Draw || props.groupPart === 'reasoning' ? (
          plain
        ) : (
          <Boundary fallback={plain}>
            <Drawn Draw={Draw} props={props} />
          </Boundary>
        )}
      </InWrappedRow.Provider>
    )
  }
}
