// @vitest-environment happy-dom
// The settings section, against the node half on fakes.
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import { createRoot } from 'react-dom/client'
import { Section } from '../../../src/client/settings/Section.tsx'
import type { Save } from '../../../src/client/settings/useSettings.ts'
import { language } from '../../../src/client/ui/words.ts'
import { createStore } from '../../../src/utils/store.ts'
import * as ServeSettings from '../../../src/node/settings/features.ts'
import { Fs } from '../../../src/services/host/Fs.ts'
import { Listener } from '../../../src/services/host/Listener.ts'
import { soon } from '../../support/capabilitySuite.ts'
import { fakeNode } from '../../support/fakeNode.ts'

const setUp = Effect.map(fakeNode([...ServeSettings.features]), node => {
  const saver = createStore<Save | undefined>(undefined)
  const element = document.body.appendChild(document.createElement('div'))
  const root = createRoot(element)
  root.render(<Section call={node.call} saver={saver} />)
  const unmount = () => (root.unmount(), language.set('en'))
  const control = (name: string) =>
    document.getElementById([...element.querySelectorAll('label')].find(label => label.textContent === name)!.htmlFor)!
  const shows = (text: string) => soon(() => expect(element.textContent).toContain(text))
  return { ...node, saver, element, control, shows, unmount }
})

const test = (name: string, run: (stage: Effect.Effect.Success<typeof setUp>) => Promise<unknown>) =>
  it.scopedLive(name, () => Effect.flatMap(setUp, stage => Effect.promise(() => run(stage).finally(stage.unmount))))

test('says which capability is off and why, in either language, and when the plugin is away', async stage => {
  await soon(() => expect(stage.control('Read and write files').textContent).toBe('On'))
  await Effect.runPromise(stage.withdraw(Fs))
  await stage.shows('Not available: this host lacks Fs.')
  expect(stage.control('Read and write files').textContent).toBe('Off')
  language.set('zh')
  await stage.shows('不可用：此宿主缺少 Fs。')
  await Effect.runPromise(stage.withdraw(Listener))
  await stage.shows('插件没有响应')
  await Effect.runPromise(stage.offer(Listener))
  await stage.shows('读写文件')
})

test('is read-only without an editor, and takes back a change that the host refuses', async ({
  saver,
  element,
  control,
  shows,
}) => {
  await shows('This page cannot change settings.')
  expect(element.querySelector('fieldset')!.disabled).toBe(true)

  let answer!: (taken: boolean) => void
  saver.set(() => new Promise(resolve => (answer = resolve)))
  await shows('Changes apply at once.')
  const checked = () => control('Ask the model').getAttribute('aria-checked')
  control('Ask the model').click()
  await soon(() => expect(checked()).toBe('false'))
  answer(false)
  await shows('The host did not save this change.')
  expect(checked()).toBe('true')
})
