// What the teaching depends on, and the pieces that both of its layers are worded with.
import { CARD_LANGUAGE } from '../../markdown/fences.ts'
import type { Capability, Situation as ModuleSituation, Teaching } from '../../capabilities/define.ts'
import { specifierOf } from '../../capabilities/describe.ts'
import type { SettingsValues } from '../../contract/settings.ts'

export const SKILL_NAME = 'generative-ui'

/** In characters, with everything on offer. The resident section is paid for on every request. */
export const BUDGETS = { resident: 5300, skill: 18_000 } as const

export interface Situation extends ModuleSituation {
  /** What each module on offer teaches. */
  readonly lessons: readonly (Teaching & { readonly module: string })[]
  /** Whether the host has skills, so that ours can be loaded. */
  readonly hasSkill: boolean
}

/** `offered` are the capabilities that are on. */
export function situationOf(
  offered: readonly Capability[],
  settings: SettingsValues,
  hasSkill: boolean,
  shell?: Situation['shell'],
): Situation {
  const host: ModuleSituation = { modules: offered.map(specifierOf), settings, shell }
  const lessons = offered.flatMap(capability => {
    const { teaching } = capability
    if (!teaching) return []
    const summary = [teaching.summary, teaching.caveat?.(host)].filter(Boolean).join(' ')
    return { ...teaching, summary, module: specifierOf(capability) }
  })
  return { ...host, lessons, hasSkill }
}

/** A canvas is a file, so it takes the host's file service, as `$dsh/fs` does. */
export const hasCanvases = ({ modules }: Situation): boolean => modules.includes('$dsh/fs')

type Part = string | false

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n')
export const bullets = (...parts: Part[]): string => parts.flatMap(part => (part ? `- ${part}` : [])).join('\n')
export const code = (text: string): string => `\`${text}\``

const MARKS = '`'.repeat(4)
export const fence = (source: string, language: string = CARD_LANGUAGE): string =>
  `${MARKS}${language}\n${source.trim()}\n${MARKS}`
