// @vitest-environment happy-dom
// The adapters for hosts that cannot be booted here, on fakes shaped like them.
import * as Effect from 'effect/Effect'
import { act } from 'react'
import { createRoot } from 'react-dom/client'
import { expect, it, onTestFinished, vi } from 'vitest'
import * as Caller from '../../../src/client/Caller.ts'
import { partsOf } from '../../../src/client/transcript/parts.ts'
import { WatchSettings } from '../../../src/contract/calls/settings.ts'
import { hostLayers } from '../../../src/layers/cordis/host/all.ts'
import { mount } from '../../../src/layers/cordis/optional.ts'
import { FENCE_ENTRY } from '../../../src/layers/cordis/page/fenceLayer.tsx'
import * as SlotsLayer from '../../../src/layers/cordis/page/Slots.ts'
import * as TransportLayer from '../../../src/layers/cordis/page/Transport.ts'
import { fakeCordis } from '../../../src/layers/fake/cordis.ts'
import { fakeFencedConnection, fakeHostSlots } from '../../../src/layers/fake/laterHosts.ts'
import { FEATURES as PAGE_FEATURES } from '../../../src/client/features.ts'
import { PAGE_LAYERS } from '../../../src/layers/cordis/page/all.ts'
import { FEATURES } from '../../../src/node/features.ts'
import { feature } from '../../../src/services/Graph.ts'
import { Slots } from '../../../src/services/page/Slots.ts'

globalThis.IS_REACT_ACT_ENVIRONMENT = true
const ROWS = 'conversation.chat.node'
const FENCED = '````ui4a/tsx\nfirst\n````\n````ui4a/tsx\nsecond\n````'

function mountOn(services, layers, features) {
  const cordis = fakeCordis(services)
  onTestFinished(cordis.dispose)
  mount(cordis.ctx, layers, features)
  return cordis
}

/** Stands for the transcript: names each card that it is given. */
const Cards = ({ reply }) =>
  partsOf(reply).map(({ index, source, phase }) => (
    <i key={index}>{[reply.chat, reply.turn, reply.step, index, source.trim(), phase].join()};</i>
  ))

/** A host whose reply row passes each fence through the fence slot, in its reasoning as in its answer. */
async function openChat({ frozen }) {
  const slots = fakeHostSlots([ROWS, FENCE_ENTRY.name], { frozen })
  function HostRow({ sessionId, groupPart }) {
    const Layer = slots.entries(FENCE_ENTRY.name)[0]?.component ?? (({ children }) => children)
    return (groupPart === 'reasoning' ? ['draft'] : ['first', 'second']).map(code => (
      <Layer key={code} sessionId={sessionId} code={code} streaming={false}>
        <pre>{code};</pre>
      </Layer>
    ))
  }
  slots.register({ name: ROWS, key: 'assistant-step' }, HostRow)
  const draw = feature({ name: 'draw', needs: [Slots], start: Effect.flatMap(Slots, found => found.drawReplies(Cards)) })
  const cordis = mountOn({ slots }, [SlotsLayer.layer], [draw])
  await vi.waitFor(() => expect(slots.entries(FENCE_ENTRY.name)).toHaveLength(1))

  const container = document.createElement('div')
  const root = createRoot(container)
  const node = { data: { status: 'settled', turn: 3, step: 2, blocks: [{ kind: 'text', text: FENCED }] } }
  async function shown() {
    const Row = slots.entries(ROWS)[0].component
    const rows = ['reasoning', 'response'].map(part => (
      <div key={part} data-chat-flow-kind="assistant-step" data-chat-flow-key="14:assistant-step3:2" data-chat-group-part={part}>
        <Row sessionId="chat" groupPart={part} node={node} />
      </div>
    ))
    await act(async () => root.render(rows))
    return container.textContent
  }
  return { slots, cordis, shown, HostRow }
}

it.each([
  ['the wrapped row', false],
  ['the fence slot, where the row cannot be wrapped', true],
])('draws each card once, and none in reasoning, through %s', async (_, frozen) => {
  const { slots, cordis, shown, HostRow } = await openChat({ frozen })
  expect(await shown()).toBe('draft;chat,3,2,0,first,complete;chat,3,2,1,second,complete;')
  await act(cordis.dispose)
  expect(slots.entries(ROWS).map(entry => entry.component)).toEqual([HostRow])
  expect(await shown()).toBe('draft;first;second;')
})

it('leaves another plugin’s wrapper in place, and only passes through under it', async () => {
  const { slots, cordis, shown } = await openChat({ frozen: false })
  const [entry] = slots.entries(ROWS)
  const Ours = entry.component
  entry.component = props => <>[{<Ours {...props} />}]</>
  await act(cordis.dispose)
  expect(await shown()).toBe('[draft;][first;second;]')
})

it('reaches the node half with no webServer, and names a missing login', async () => {
  const connection = fakeFencedConnection()
  mountOn({ connection: connection.node }, hostLayers({ cdn: 'off', exec: 'off' }), FEATURES)
  const { call } = await new Promise(resolve => {
    const user = feature({ name: 'user', needs: [Caller.Caller], start: Effect.map(Caller.Caller, resolve) })
    mountOn({ connection: connection.page }, [TransportLayer.layer], [Caller.feature, user])
  })
  const settings = () => new Promise((onPiece, reject) => call(WatchSettings, {}, { onPiece }).catch(reject))
  await vi.waitFor(async () => expect(await settings()).toMatchObject({ exec: 'off' }), 20_000)
  connection.loggedIn = false
  await expect(settings()).rejects.toMatchObject({ code: 'DISCONNECTED', message: expect.stringContaining('401') })
})

it.each([
  [{ connection: fakeFencedConnection().page, slots: fakeHostSlots([]) }, /does not let it draw in replies/],
  [{ slots: fakeHostSlots([]) }, /needs Transport/],
])('says under a card’s listing why it is only that', async (services, reason) => {
  const row = language =>
    `<div data-chat-flow-kind="assistant-step"><div class="md-code-block"><b>${language}</b><pre>code</pre></div></div>`
  document.body.innerHTML = row('ui4a') + row('python')
  const cordis = mountOn(services, PAGE_LAYERS, PAGE_FEATURES)
  const notes = () => Array.from(document.querySelectorAll('[role=status]'), note => note.textContent)
  await vi.waitFor(() => expect(notes()).toEqual([expect.stringMatching(reason)]), 20_000)
  await cordis.dispose()
  expect([notes(), document.body.textContent]).toEqual([[], 'ui4acodepythoncode'])
})
