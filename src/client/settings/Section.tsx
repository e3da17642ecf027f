// The form: each setting, and whether each capability is on.
import type { ReactNode } from 'react'
import type { Call } from '../../contract/call.ts'
import type { HostStatus } from '../../contract/calls/settings.ts'
import type { Offer } from '../../contract/offers.ts'
import { type SettingsValues, toCdn, toOrigin, toRounds } from '../../contract/settings.ts'
import type { Store } from '../../utils/store.ts'
import { Button } from '../ui/controls.tsx'
import { language, useStore } from '../ui/words.ts'
import { type Control, Row, type RowWords, TextField } from './fields.tsx'
import { Storage } from './Storage.tsx'
import { type Key, type Save, type SettingsView, useSettings } from './useSettings.ts'
import { TITLE } from './title.ts'
import { useWords } from './words.ts'

function toOrigins(text: string): string[] | undefined {
  const entries = text.split(/[\s,，]+/).filter(Boolean)
  const origins = entries.flatMap(entry => toOrigin(entry) ?? [])
  return origins.length === entries.length ? [...new Set(origins)] : undefined
}

function Form({
  status: { values, problems, offers, pluginProblems },
  refused,
  change,
}: SettingsView & { readonly status: HostStatus }): ReactNode {
  const words = useWords()
  const spoken = useStore(language)

  const lackOf = (offer?: Offer): ReactNode => offer?.state === 'missing' && <p>{words.missing(offer.reason)}</p>

  function setting(key: Key, name: RowWords, control: Control, offer?: Offer): ReactNode {
    const found = problems.filter(problem => problem.key === key).map(problem => problem.found)
    const notes = (
      <>
        {lackOf(offer)}
        {refused === key && <p role="alert">{words.refused}</p>}
        {found.length > 0 && (
          <p>
            {words.badValue(key, found.join(', '))} <Button onClick={() => change(key, values[key])}>{words.replace}</Button>
          </p>
        )}
      </>
    )
    return <Row key={key} words={name} notes={notes} control={control} />
  }

  const switchFor =
    (key: Key): Control =>
    labelled => (
      <button {...labelled} type="button" role="switch" aria-checked={!!values[key]} onClick={() => change(key, !values[key])} />
    )

  const choiceFor =
    (key: Key, choices: readonly string[]): Control =>
    labelled => (
      <select {...labelled} value={String(values[key])} onChange={event => change(key, event.target.value)}>
        {choices.map(choice => (
          <option key={choice} value={choice}>
            {words[choice as 'ask' | 'allow' | 'off']}
          </option>
        ))}
      </select>
    )

  /** A module with no setting only says whether it is on. */
  function capability(offer: Offer): ReactNode {
    const name: RowWords = [offer.title[spoken], offer.hint[spoken]]
    if (offer.setting) {
      const { choices } = offer.setting
      const key = offer.setting.key as Key
      return setting(key, name, choices ? choiceFor(key, choices) : switchFor(key), offer)
    }
    const state: Control = labelled => <output {...labelled}>{offer.state === 'on' ? words.on : words.off}</output>
    return <Row key={offer.module} words={name} notes={lackOf(offer)} control={state} />
  }

  const toggle = (key: 'shareState' | 'modelTools'): ReactNode => setting(key, words[key], switchFor(key))

  const text = <K extends keyof typeof words.expected>(
    key: K,
    parse: (text: string) => SettingsValues[K] | undefined,
  ): ReactNode =>
    setting(key, words[key], labelled => (
      <TextField
        {...labelled}
        text={[values[key]].flat().join(' ')}
        parse={parse}
        expected={words.expected[key]}
        onValue={value => change(key, value)}
      />
    ))

  return (
    <>
      {problems.map(({ key }) => !Object.hasOwn(values, key) && <p key={key}>{words.badKey(key)}</p>)}
      {[...new Set(pluginProblems)].map(problem => (
        <p key={problem}>
          {words.pluginProblem} {problem}
        </p>
      ))}
      {offers.filter(offer => offer.setting).map(capability)}
      {offers.filter(offer => !offer.setting).map(capability)}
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
    <>
      <fieldset className="lui-settings" disabled={!save}>
        <legend>{TITLE}</legend>
        <div className="lui-quiet">{save || !status ? words.intro : words.readOnly}</div>
        {view.unreachable && <p role="alert">{words.unreachable}</p>}
        {status && <Form status={status} {...view} />}
      </fieldset>
      <Storage call={call} />
    </>
  )
}
