// What is derived from a capability's definition: its offer to the page, and its type declarations.
import type { CallInfo, Offer, Words } from '../contract/offers.ts'
import { CAPABILITY_PREFIX } from '../contract/provided.ts'
import type { SettingsValues } from '../contract/settings.ts'
import type { Calls, Capability } from './define.ts'

export const specifierOf = ({ name }: Capability): string => CAPABILITY_PREFIX + name

export const isSwitchedOff = ({ setting }: Capability, settings: SettingsValues): boolean =>
  setting !== undefined && (settings[setting.key] === false || settings[setting.key] === 'off')

const inBoth = (text: string): Words => ({ en: text, zh: text })

export function callInfo(capability: Capability, name: string, call: Calls[string]): CallInfo {
  const fullName = `${capability.name}.${name}`
  return {
    effect: call.effect,
    approval: call.approval ?? (call.effect === 'write' ? 'call' : 'none'),
    subject: call.subject,
    label: call.label ?? inBoth(fullName),
    question: call.question ?? { en: `This card wants to call ${fullName}`, zh: `这张卡片想要调用 ${fullName}` },
    logged: call.logged ?? true,
    rememberable: call.rememberable,
    stoppable: call.stoppable,
    streams: call.answeredBy === 'node' && call.piece !== undefined,
    answeredBy: call.answeredBy,
  }
}

/** `lacking` names the services that it needs and the host does not have. */
export function offerOf(capability: Capability, settings: SettingsValues, lacking?: string): Offer {
  const { name, title, hint, setting, calls } = capability
  const state: Pick<Offer, 'state' | 'reason'> = isSwitchedOff(capability, settings)
    ? { state: 'off', reason: setting?.key }
    : { state: lacking ? 'missing' : 'on', reason: lacking }
  return {
    module: specifierOf(capability),
    ...state,
    title: title ?? { en: `Use ${name}`, zh: `使用 ${name}` },
    hint: hint ?? { en: 'Added by another plugin.', zh: '由其他插件添加。' },
    setting: setting && { ...setting, value: settings[setting.key] },
    calls: Object.fromEntries(Object.entries(calls).map(([key, call]) => [key, callInfo(capability, key, call)])),
  }
}

/** Its calls that have effects. An export with the same name counts as having them too. */
export const writesOf = ({ calls }: Capability): string[] => Object.keys(calls).filter(name => calls[name]!.effect === 'write')

/** The values that its declarations export. An overloaded function counts once. */
export const declaredNames = ({ declarations = '' }: Capability): string[] => [
  ...new Set(Array.from(declarations.matchAll(/^export (?:function|const|class) (\w+)/gm), ([, name]) => name!)),
]

export function declarationOf(capability: Capability): string {
  const members = declaredNames(capability).map(name => `${name}: typeof ${name}`)
  const body = [capability.declarations?.trim(), `const members: { ${members.join('; ')} }`, 'export default members'].join('\n')
  return `declare module '${specifierOf(capability)}' {\n${body.replace(/^(?=.)/gm, '  ')}\n}\n`
}
