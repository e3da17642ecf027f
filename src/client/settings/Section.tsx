// The form: each setting, and whether each capability is on.
import type { ReactNode } from 'react'
import type { Call } from '../../contract/call.ts'
import type { HostStatus } from '../../contract/calls/settings.ts'
import type { DshModule } from '../../contract/offers.ts'
import { EXEC_MODES, type SettingsValues, toCdn, toOrigin, toRounds } from '../../contract/settings.ts'
import type { Store } from '../../utils/store.ts'
import { Button } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import { type Labelled, Row, TextField } from './fields.tsx'
import { type Key, type Save, type SettingsView, useSettings } from './useSettings.ts'
import { TITLE, useWords } from './words.ts'

function toOrigins(text: string): string[] | undefined {
  const entries = text.split(/[\s,，]+/).filter(Boolean)
  const origins = entries.flatMap(entry => toOrigin(entry) ?? [])
  return origins.length === entries.length ? [...new Set(origins)] : undefined
}

function Form({
  status: { values, problems, offers },
  refused,
  change,
}: SettingsView & { readonly status: HostStatus }): ReactNode {
  const words = useWords()

  const lackOf = (module?: DshModule): ReactNode => {
    const offer = offers.find(each => each.module === module)
    return offer?.state === 'missing' && <p>{words.missing(offer.reason)}</p>
  }

  function setting(key: Key, control: (labelled: Labelled) => ReactNode, module?: DshModule): ReactNode {
    const found = problems.filter(problem => problem.key === key).map(problem => problem.found)
    const notes = (
      <>
        {lackOf(module)}
        {refused === key && <p role="alert">{words.refused}</p>}
        {found.length > 0 && (
          <p>
            {words.badValue(key, found.join(', '))} <Button onClick={() => change(key, values[key])}>{words.replace}</Button>
          </p>
        )}
      </>
    )
    return <Row words={words[key]} notes={notes} control={control} />
  }

  const always = (key: 'chat' | 'fs' | 'state'): ReactNode => {
    const lack = lackOf(`$dsh/${key}`)
    return (
      <Row words={words[key]} notes={lack} control={labelled => <output {...labelled}>{lack ? words.off : words.on}</output>} />
    )
  }

  const toggle = (key: 'ai' | 'web' | 'shareState' | 'modelTools', module?: DshModule): ReactNode =>
    setting(
      key,
      labelled => (
        <button {...labelled} type="button" role="switch" aria-checked={values[key]} onClick={() => change(key, !values[key])} />
      ),
      module,
    )

  const text = <K extends keyof typeof words.expected>(
    key: K,
    parse: (text: string) => SettingsValues[K] | undefined,
  ): ReactNode =>
    setting(key, labelled => (
      <TextField
        {...labelled}
        text={[values[key]].flat().join(' ')}
        parse={parse}
        expected={words.expected[key]}
        onValue={value => change(key, value)}
      />
    ))

  const execChoice = (labelled: Labelled): ReactNode => (
    <select {...labelled} value={values.exec} onChange={event => change('exec', event.target.value as SettingsValues['exec'])}>
      {EXEC_MODES.map(mode => (
        <option key={mode} value={mode}>
          {words[mode]}
        </option>
      ))}
    </select>
  )

  return (
    <>
      {problems.map(({ key }) => !Object.hasOwn(values, key) && <p key={key}>{words.badKey(key)}</p>)}
      {setting('exec', execChoice, '$dsh/exec')}
      {toggle('ai', '$dsh/ai')}
      {toggle('web', '$dsh/web')}
      {always('fs')}
      {always('chat')}
      {always('state')}
      {toggle('shareState')}
      {toggle('modelTools')}
      {text('repairRounds', digits => toRounds(digits === '' ? undefined : Number(digits)))}
      {text('cdn', toCdn)}
      {text('network', toOrigins)}
    </>
  )
}

export function Section({ call, saver }: { readonly call: Call; readonly saver: Store<Save | undefined> }): ReactNode {
  const words = useWords()
  const save = useStore(saver)
  const { status, ...view } = useSettings(call, save)
  return (
    <fieldset className="lui-settings" disabled={!save}>
      <legend>{TITLE}</legend>
      <div className="lui-quiet">{save || !status ? words.intro : words.readOnly}</div>
      {view.unreachable && <p role="alert">{words.unreachable}</p>}
      {status && <Form status={status} {...view} />}
    </fieldset>
  )
}
